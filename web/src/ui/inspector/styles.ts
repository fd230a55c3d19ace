// Sizes are in pixels, since `rem` follows the page.

/** The colours, the frame and the classes of parts.tsx, with `.view`, `.card`, `.list`, `.field`, `.line` and `.button`. */
export const STYLES = `
* { box-sizing: border-box; }
[hidden] { display: none !important; }
.inspector, .launcher {
  --ground: #f6f7fa; --paper: #fff; --well: #f0f2f6; --line: #dfe3ea; --edge: #8b94a5; --ink: #171b22; --faint: #565f70;
  --accent: #5538d8; --on-accent: #fff; --accent-soft: #efebff;
  --good: #12683f; --good-soft: #e2f5ea; --bad: #b02318; --bad-soft: #fdeae7; --warn: #7d4f00; --warn-soft: #fdf1d6;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "Liberation Mono", monospace;
  color-scheme: light dark; color: var(--ink); font: 13px/1.45 system-ui, sans-serif; text-align: left;
}
@media (prefers-color-scheme: dark) {
  .inspector, .launcher {
    --ground: #12151c; --paper: #1b1f29; --well: #252a37; --line: #2f3645; --edge: #6b7589; --ink: #eef1f6; --faint: #a7b0bf;
    --accent: #b5a6ff; --on-accent: #181038; --accent-soft: #2b2650;
    --good: #72dba6; --good-soft: #163527; --bad: #ffa094; --bad-soft: #42211f; --warn: #f3c872; --warn-soft: #3a2f15;
  }
}
h1, h2, h3, p, ul, ol, dl, dd, pre { margin: 0; padding: 0; }
ul { list-style: none; }
button, input, select, textarea { color: inherit; font: inherit; }
button { padding: 0; border: 0; background: none; text-align: inherit; cursor: pointer; }
code, pre { font: 12px/1.5 var(--mono); }
pre { padding: 8px 10px; border-radius: 6px; background: var(--well); white-space: pre-wrap; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }
.icon { flex: none; width: 16px; height: 16px; fill: none; stroke: currentColor; stroke-width: 1.8; stroke-linecap: round; stroke-linejoin: round; }
.grow { flex: 1; min-width: 0; }
.faint { color: var(--faint); }
.clip { min-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.line { display: flex; align-items: center; gap: 8px; }
.wrap { flex-wrap: wrap; gap: 4px 6px; }
.stack { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 10px; }
.spoken { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }

.inspector { container: inspector / inline-size; height: 100%; background: var(--ground); overflow-wrap: anywhere; }
.frame { display: grid; grid-template: auto auto minmax(0, 1fr) / minmax(0, 1fr); height: 100%; }
.top { height: 44px; padding: 0 8px 0 12px; background: var(--paper); }
.top h1 { flex: none; font-size: 14px; }
.logo { display: grid; flex: none; place-items: center; width: 24px; height: 24px; border-radius: 7px; background: var(--accent); color: var(--on-accent); }
.tabs { display: flex; flex-wrap: wrap; padding: 0 4px; border-bottom: 1px solid var(--line); background: var(--paper); }
.tab { position: relative; display: grid; flex: auto; justify-items: center; gap: 2px; min-width: 44px; max-width: 120px; padding: 6px 3px 7px; color: var(--faint); font-size: 11px; letter-spacing: -0.02em; white-space: nowrap; }
.tab .icon { width: 18px; height: 18px; }
.tab:focus-visible { border-radius: 7px; }
.tab:hover { color: var(--ink); }
.tab[aria-selected="true"] { box-shadow: inset 0 -2px var(--accent); color: var(--accent); }
.tab .count { position: absolute; top: 0; left: calc(50% + 6px); padding: 0 5px; font-size: 10px; line-height: 15px; }
.tab .count.urgent { background: var(--accent); color: var(--on-accent); }
.panel { position: relative; display: flex; flex-direction: column; overflow: auto; overscroll-behavior: contain; }
.panel > .notice { margin: 12px 12px 0; }
.view { display: grid; grid-template-columns: minmax(0, 1fr); align-items: start; gap: 18px; padding: 14px 12px; }
@container inspector (min-width: 720px) {
  .frame { grid-template: auto minmax(0, 1fr) / 164px minmax(0, 1fr); }
  .top { grid-column: 1 / -1; padding-left: 14px; border-bottom: 1px solid var(--line); }
  .tabs { flex-flow: column; gap: 2px; padding: 8px; border-right: 1px solid var(--line); border-bottom: 0; overflow: auto; }
  .tab { display: flex; flex: none; max-width: none; align-items: center; gap: 9px; padding: 7px 9px; border-radius: 7px; font-size: 13px; letter-spacing: 0; }
  .tab[aria-selected="true"] { background: var(--accent-soft); box-shadow: none; font-weight: 600; }
  .tab .count { position: static; margin-left: auto; }
  .view { padding: 16px 18px; }
  .view.columns { grid-template-columns: repeat(auto-fit, minmax(300px, 1fr)); }
}

.section { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; }
.section-head { display: flex; align-items: center; gap: 7px; min-height: 22px; }
.section-head h2 { font-size: 13px; }
.count { padding: 0 7px; border-radius: 9px; background: var(--line); color: var(--ink); font-size: 11px; font-weight: 600; line-height: 18px; white-space: nowrap; }
.card, .list { border: 1px solid var(--line); border-radius: 10px; background: var(--paper); }
.card { padding: 12px; }
.list { overflow: hidden; }
.list > li + li { border-top: 1px solid var(--line); }
.badge { display: inline-flex; flex: none; align-items: center; gap: 3px; max-width: 100%; padding: 1px 7px; border-radius: 5px; font-size: 11px; font-weight: 600; }
.badge .icon { width: 12px; height: 12px; margin-left: -2px; stroke-width: 2.6; }
.badge code { font-size: 11px; font-weight: 400; }
.notice { display: grid; grid-template-columns: minmax(0, 1fr); justify-items: start; gap: 6px; padding: 8px 10px; border-radius: 8px; }
.plain { background: var(--well); color: var(--faint); }
.good { background: var(--good-soft); color: var(--good); }
.bad { background: var(--bad-soft); color: var(--bad); }
.warn { background: var(--warn-soft); color: var(--warn); }
.accent { background: var(--accent-soft); color: var(--accent); }
.empty { display: grid; justify-items: center; gap: 4px; max-width: 320px; margin: auto; padding: 32px 20px; text-align: center; }
.empty .icon { width: 48px; height: 48px; margin-bottom: 8px; padding: 12px; border-radius: 14px; background: var(--accent-soft); color: var(--accent); }
.empty h2 { font-size: 15px; }
.empty p { color: var(--faint); text-wrap: pretty; }
.button {
  display: inline-flex; flex: none; align-items: center; justify-content: center; gap: 5px; min-height: 28px; padding: 0 11px;
  border: 1px solid var(--line); border-radius: 7px; background: var(--paper); color: var(--ink); font-size: 12px; font-weight: 600; white-space: nowrap;
}
.button:hover { border-color: var(--accent); color: var(--accent); }
.button:focus-visible { outline-offset: 1px; }
.button:disabled { opacity: 0.5; cursor: default; }
.button.primary { border-color: var(--accent); background: var(--accent); color: var(--on-accent); }
.button.bare { width: 28px; padding: 0; border-color: transparent; color: var(--faint); }
.button.bare:hover { background: var(--well); }
.field { display: grid; grid-template-columns: minmax(0, 1fr); gap: 3px; color: var(--faint); font-size: 12px; }
.field :is(input, select, textarea) {
  width: 100%; min-height: 30px; padding: 4px 8px; border: 1px solid var(--edge); border-radius: 7px; background: var(--paper); color: var(--ink); font-size: 13px;
}
.field textarea { font: 12px/1.5 var(--mono); resize: vertical; }
@media (forced-colors: active) {
  [aria-selected="true"], [aria-pressed="true"] { outline: 2px solid Highlight; outline-offset: -4px; }
}
`;
