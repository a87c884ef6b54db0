// Reloads a previewed page when the site changes.

import { savePlace } from "./place.js";

(async () => {
  const { edition, base = "/", depth } = document.currentScript?.dataset ?? {};

  /** Follows the page to its new address if `base_url` has changed. @param {string} newBase */
  function reload(newBase) {
    // The server saw only the last `depth` parts of the path. A proxy may have put more before them.
    const parts = location.pathname.split("/");
    const path = `/${parts.splice(-Number(depth)).join("/")}`;
    savePlace();
    if (newBase !== base && path.startsWith(base)) {
      history.replaceState(history.state, "", parts.join("/") + newBase + path.slice(base.length) + location.search + location.hash);
    }
    location.reload();
  }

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
      const [newEdition, newBase] = (await response.text()).split(" ");
      if (newEdition !== edition) return reload(newBase);
    } catch {
      // The server is away. When it is back it has a new edition.
      await new Promise((resolve) => setTimeout(resolve, 500));
    }
    hiding.abort();
  }
})();
