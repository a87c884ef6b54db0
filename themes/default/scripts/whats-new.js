/* Generated from browser/news/main.js in changebook. */
"use strict";(()=>{var j=document.documentElement.dataset.root??"";function t(e,o={},...n){let a=document.createElement(e);for(let[i,r]of Object.entries(o))a.setAttribute(i,r);return a.append(...n),a}var w={get(e){try{return localStorage.getItem(e)}catch{return null}},set(e,o){try{localStorage.setItem(e,o)}catch{}}};var y=`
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
`;var g=8,$=600,k=document.currentScript,h=new URL("..",k.src).href,S=`changebook-news ${h}`;function A(){return new Promise(e=>{let o=t("script",{src:`${h}api/latest.js`,referrerpolicy:"no-referrer"});o.nonce=k.nonce,o.addEventListener("news",n=>e(n.detail)),document.head.append(o)})}function z(e){let o=w.get(S)?.split(" ");return o?e.filter(n=>!o.includes(n.page)):e.slice(0,1)}function C({package:e,version:o,date:n,page:a,title:i,description:r,image:p,highlights:x},d,c){let u=e?`${e} ${o}`:o,f={year:"numeric",month:"short",day:n?.length===10?"numeric":void 0,timeZone:"UTC"},m=[i&&u,n&&new Date(n).toLocaleDateString(c.language,f)],s=x.flatMap(({text:l,action_required:E,is_security:L})=>{let v=E?c.words["Action required"]:L&&c.words.Security;return v?t("li",{},t("b",{},`${v}: `),l):r?[]:t("li",{},l)}),b=[t("small",{},d?t("b",{},c.words.New):"",m.filter(Boolean).join(" \xB7 ")),t("h3",{},t("a",{href:h+a},i??u)),r&&t("p",{},r),s.length>0&&t("ul",{},...s),p&&t("img",{loading:"lazy",referrerpolicy:"no-referrer",alt:"",src:new URL(p,h).href})];return t("article",{},...b.map(l=>l||""))}function T(e,o){let{top:n,bottom:a,left:i}=o.getBoundingClientRect(),r=innerHeight-a;Object.assign(e.style,{top:r>=n?`${a+g}px`:"",bottom:r>=n?"":`${innerHeight-n+g}px`,left:`clamp(${g}px, ${i}px, 100% - var(--width) - ${g}px)`,maxHeight:`${Math.min($,Math.max(r,n)-2*g)}px`})}function R(e,o){let{words:n,releases:a}=o,[i,r]=[z(a),n["What\u2019s new"]],p=t("span",{part:"count"},t("b",{"aria-hidden":"true"},String(i.length)),t("span",{class:"unseen"},n["{count} unread"].replace("{count}",String(i.length)))),x=t("slot",{},r),d=t("button",{type:"button",part:"button",popovertarget:"panel"},x,i.length?p:""),c=t("div",{id:"panel",part:"panel",popover:"auto",role:"dialog","aria-label":r},t("h2",{},r),...a.map(s=>C(s,i.includes(s),o)),t("a",{class:"all",href:`${h}index.html`},`${n["All releases"]} \u2192`)),u=()=>T(c,d);c.addEventListener("beforetoggle",({newState:s})=>{let b=s==="open"?addEventListener:removeEventListener;for(let l of["scroll","resize"])b(l,u,!0);c.matches(":focus-within")&&d.focus(),p.remove(),w.set(S,a.map(l=>l.page).join(" ")),u()}),!e.textContent?.trim()&&!e.children.length&&e.replaceChildren();let f=new CSSStyleSheet;f.replaceSync(y);let m=e.attachShadow({mode:"open"});m.adoptedStyleSheets=[f],m.append(t("div",{class:"frame",lang:o.language},d,c))}if(!customElements.get("changebook-news")){let e=A();customElements.define("changebook-news",class extends HTMLElement{async connectedCallback(){let o=await e;this.shadowRoot||R(this,o)}})}})();
