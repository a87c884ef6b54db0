// What src/render/theme/mod.rs writes at the top of site.js.

/** The entries of the catalogue that the scripts use. */
declare const WORDS: Record<string, string | Record<string, string>>;

/** The table in src/link/facets.rs. */
declare const FACETS: { key: string; folder: string; name: string; plural: string; has_ids: boolean }[];
