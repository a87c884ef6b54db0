// assets/search.js: the search page, and the list under the search box of any other page.

import { all } from "../shared/dom.js";
import { SearchPage } from "./page.js";
import { QuickSearch } from "./quick.js";

all("[data-search]").forEach((page) => new SearchPage(page));
all("form[data-quick]").forEach((form) => new QuickSearch(form));
