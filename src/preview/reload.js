// Reloads a previewed page when the site changes. The browser keeps the scroll position across a reload.
(async () => {
  const edition = document.currentScript?.dataset.edition;
  for (;;) {
    // A browser has six connections to a host, so a tab that nobody sees gives up its own.
    const hiding = new AbortController();
    const changed = new Promise((resolve) => {
      document.addEventListener("visibilitychange", resolve, { signal: hiding.signal });
    }).then(() => hiding.abort());
    if (document.hidden) {
      await changed;
      continue;
    }
    try {
      const response = await fetch(`__changebook_wait?${edition}`, { signal: hiding.signal });
      if (!response.ok) throw new Error(response.statusText);
      if ((await response.text()) !== edition) return location.reload();
    } catch {
      // The server is away. When it is back it has a new edition.
      await new Promise((resolve) => setTimeout(resolve, 500));
    }
    hiding.abort();
  }
})();
