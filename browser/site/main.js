// The start of assets/site.js, which every page has. copy.js and page.js are bundled apart, since a theme may replace them.

import * as dom from "../shared/dom.js";
import * as words from "../shared/words.js";
import { filterList } from "./list-filter.js";
import "./search-box.js";

// For a theme's own scripts, which are joined to this one and can import nothing.
Object.assign(globalThis, dom, words);

dom.all("[data-filterable]").forEach(filterList);
