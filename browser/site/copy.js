// Gives the page its copy buttons. Those for notes are made on demand, since a page may have thousands.

import { copyButton, enhance } from "../shared/copy.js";
import { t } from "../shared/words.js";

enhance(document);

for (const type of ["pointerover", "focusin"]) {
  addEventListener(type, ({ target }) => {
    const place = target instanceof Element ? target.closest("li[id], section[id] > :is(h2, h3, h4, h5, h6)") : null;
    const id = place?.closest("[id]")?.id;
    if (!place || !id || place.querySelector(":scope > .link")) return;
    place.append(copyButton(t("Copy a link to this"), "link", () => new URL(`#${id}`, location.href).href));
  });
}
