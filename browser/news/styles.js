// Sizes are in pixels, and the frame inherits nothing from the page but whether it is light or dark.
export const STYLES = `
:host { display: inline-block; vertical-align: middle; }
.frame {
  all: initial; display: block; color-scheme: inherit;
  --accent: var(--changebook-accent, light-dark(#4a50c8, #a5adff));
  --page: light-dark(#fff, #16171c);
  --line: light-dark(#e4e5ea, #2d2f38);
  --ink: light-dark(#16171c, #f0f1f5);
  --muted: light-dark(#5d6270, #a0a5b3);
  color: var(--ink); font: 14px/1.5 Inter, system-ui, sans-serif;
}
* { box-sizing: border-box; margin: 0; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }
button { display: flex; align-items: center; gap: 8px; height: 34px; padding: 0 14px; border: 1px solid var(--line); border-radius: 17px; background: var(--page); color: inherit; font: inherit; font-weight: 500; white-space: nowrap; cursor: pointer; }
button:hover { border-color: var(--accent); }
button b, small b { padding: 0 6px; border-radius: 9px; background: var(--accent); color: var(--page); font-size: 11px; font-weight: 600; line-height: 18px; }
button b { display: block; min-width: 18px; margin-right: -6px; }
.unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
[popover] { --width: min(390px, 100vw - 16px); inset: auto; width: var(--width); padding: 0; overscroll-behavior: contain; border: 1px solid var(--line); border-radius: 14px; background: var(--page); color: inherit; box-shadow: 0 18px 48px #0003, 0 2px 6px #0001; overflow-wrap: anywhere; }
h2, .all { position: sticky; z-index: 1; display: block; padding: 12px 18px; background: var(--page); font-size: 14px; font-weight: 600; }
h2 { top: 0; border-bottom: 1px solid var(--line); }
.all { bottom: 0; border-radius: 0 0 14px 14px; border-top: 1px solid var(--line); color: var(--accent); }
article { position: relative; padding: 16px 18px; }
article + article { border-top: 1px solid var(--line); }
article:hover { background: color-mix(in srgb, var(--muted) 6%, transparent); }
h3 { margin: 2px 0 4px; font-size: 16px; font-weight: 600; line-height: 1.3; letter-spacing: -0.01em; }
a { color: inherit; text-decoration: none; scroll-margin: 80px; }
h3 a::after { content: ""; position: absolute; inset: 0; }
small { display: flex; align-items: center; gap: 8px; color: var(--muted); font-size: 12px; }
p, ul { color: var(--muted); font-size: 13px; }
ul { padding-left: 16px; }
li { margin-top: 3px; }
li b { color: light-dark(#92500a, #f2b45e); font-weight: 600; }
img { display: block; width: 100%; margin-top: 10px; border-radius: 8px; aspect-ratio: 1.9; object-fit: cover; }
`;
