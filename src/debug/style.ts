import { Colour, FONT, toCss } from './theme.js';

/** Pixels: the strip that holds the side view and the inspector. */
export const STRIP_HEIGHT = 256;
export const INSPECTOR_WIDTH = 380;

/** The mounted views' style sheet. It lives in their shadow root, so it and the page's own leave each other alone. */
export const STYLE = `
:host { display: block; position: relative; width: 100%; height: 100%; overflow: hidden; color-scheme: dark;
  background: ${toCss(Colour.background)}; color: ${toCss(Colour.text)}; font: 12px/1.45 ${FONT}; text-align: left; }
canvas { position: absolute; inset: 0; }
aside { position: absolute; right: 0; bottom: 0; box-sizing: border-box; display: flex; flex-direction: column; gap: 8px;
  padding: 12px 14px; overflow: auto; border-left: 1px solid ${toCss(Colour.section)}; }
.row { display: flex; flex-wrap: wrap; align-items: center; gap: 6px; }
strong { margin-right: auto; font-size: 14px; }
button, select { padding: 3px 8px; font: inherit; color: inherit; cursor: pointer; background: ${toCss(Colour.grid)};
  border: 1px solid ${toCss(Colour.section)}; border-radius: 5px; font-variant-numeric: tabular-nums; }
button:hover:enabled, select:hover, button[aria-pressed=true] { border-color: ${toCss(Colour.grounded)}; }
button[aria-pressed=true] { color: ${toCss(Colour.grounded)}; }
button:disabled { opacity: .5; cursor: default; }
label { display: flex; align-items: center; gap: 6px; margin-right: 10px; color: ${toCss(Colour.muted)}; }
select { color: ${toCss(Colour.text)}; }
.verdict { --tone: ${toCss(Colour.grounded)}; display: flex; flex: none; align-items: center; min-height: 36px; margin: 0;
  padding: 3px 10px; font-size: 13px; line-height: 18px; border-left: 3px solid var(--tone); border-radius: 4px;
  background: color-mix(in srgb, var(--tone) 16%, transparent); }
.verdict[data-kind=hindered] { --tone: ${toCss(Colour.airborne)}; }
.verdict[data-kind=stuck] { --tone: ${toCss(Colour.blocked)}; }
dl { display: grid; flex: 1; grid-template-columns: auto 1fr; align-content: start; gap: 1px 14px; margin: 0;
  font-variant-numeric: tabular-nums; }
dt { color: ${toCss(Colour.muted)}; }
dd { margin: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
`;
