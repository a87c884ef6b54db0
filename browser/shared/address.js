// The search and the upgrade guide keep their state in the address, so that it can be shared and Back undoes a change.

/** @type {string | undefined} The address's query when the page last followed it. */
let followedQuery;

/** A copy, which may be changed and given to `goTo`. */
export function addressParameters() {
  return new URLSearchParams(location.search);
}

/**
 * An empty value is left out of the address.
 * @param {URLSearchParams} params
 * @param {string} name
 * @param {string} value
 */
export function setParameter(params, name, value) {
  if (value) params.set(name, value);
  else params.delete(name);
}

/**
 * @param {URLSearchParams} params
 * @param {string} name
 * @param {string[]} values
 */
export function setParameterList(params, name, values) {
  params.delete(name);
  for (const value of values) params.append(name, value);
}

/**
 * Changes the address's query without loading the page again.
 * @param {URLSearchParams} params
 * @param {"pushState" | "replaceState"} method
 */
export function goTo(params, method = "pushState") {
  const query = params.size ? `?${params}` : "";
  if (query !== location.search) history[method](null, "", location.pathname + query);
  followedQuery = location.search;
}

/**
 * Keeps a text box in the address as `q`. Back undoes all that was typed in one go, not just the last letter.
 * @param {HTMLInputElement} input
 * @param {() => void} changed Called at once, after each key, and after Back and Forward.
 */
export function keepInAddress(input, changed) {
  let addressAfterLastKey = "";
  input.addEventListener("input", () => {
    const params = addressParameters();
    setParameter(params, "q", input.value);
    goTo(params, addressAfterLastKey === location.href ? "replaceState" : "pushState");
    addressAfterLastKey = location.href;
    changed();
  });
  input.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    addressAfterLastKey = "";
  });
  const followAddress = () => {
    // Going to an anchor is a step of the history too, but leaves the query as it is.
    if (followedQuery === location.search) return;
    followedQuery = location.search;
    input.value = addressParameters().get("q") ?? "";
    addressAfterLastKey = "";
    changed();
  };
  addEventListener("popstate", followAddress);
  followAddress();
}
