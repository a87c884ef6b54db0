// What src/render/theme/mod.rs writes at the top of site.js and upgrade.js.

/** The entries of the catalogue that the scripts use. */
declare const WORDS: Record<string, string | Record<string, string>>;

/** The table in src/link/facets.rs. */
declare const FACETS: { key: string; folder: string; name: string; plural: string; has_ids: boolean }[];

/** An entry of the table in src/link/guide/parts.rs. */
type PartInfo = { id: string; title: string; remark: string; shape: "list" | "checklist" | "fold"; isMinor: boolean };
declare const GUIDE_PARTS: PartInfo[];
