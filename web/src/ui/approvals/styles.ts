/** The card alone, for whatever holds one. It takes its colours from the variables that are set around it. */
export const CARD_STYLES = `
section {
  max-width: 480px; margin: 0 auto 12px; padding: 20px; border: 1px solid var(--line); border-radius: 14px;
  outline: 0; background: var(--paper); box-shadow: 0 16px 48px rgb(0 0 0 / 0.3);
}
p, h2, h3, dl, dd, ol { margin: 0; padding: 0; }
p, h3 { color: var(--faint); font-size: 13px; font-weight: 600; }
h2 { margin-top: 2px; font-size: 20px; line-height: 1.3; }
h3 { margin: 16px 0 6px; }
dl { display: grid; grid-template-columns: minmax(0, 2fr) minmax(0, 3fr); gap: 4px 12px; }
dt { color: var(--faint); }
dd dl { display: block; }
dd dd { padding-left: 12px; }
ol { padding-left: 22px; }
bdi { white-space: pre-wrap; }
i { color: var(--faint); }
.facts { padding: 10px 12px; border-radius: 8px; background: var(--well); }
.facts > * + * { margin-top: 4px; }
.subject { margin-top: 2px; font-size: 1.1em; }
.sums { margin-top: 12px; }
.sums > div { display: flex; justify-content: space-between; align-items: baseline; gap: 12px; padding: 4px 0; border-top: 1px solid var(--line); }
.sums strong { flex: none; max-width: 60%; font-size: 1.2em; font-variant-numeric: tabular-nums; }
.warning { margin-top: 12px; padding: 10px 12px; border-left: 4px solid #d98a00; border-radius: 4px; background: var(--well); }
.where { margin-top: 12px; font-weight: 400; }
details { margin-top: 12px; }
summary { width: fit-content; padding: 3px 0; color: var(--accent); cursor: pointer; }
.yes {
  display: flex; align-items: center; justify-content: space-between; gap: 12px; max-width: 480px; margin: 0 auto 8px; padding: 8px 8px 8px 14px;
  border: 1px solid var(--line); border-radius: 10px; background: var(--paper);
}
.yes .what { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden; }
.yes button { flex: none; min-width: 0; min-height: 36px; padding: 0 12px; }
/* The buttons scroll with the rest, so that nobody answers before they have passed all of it. */
.answers { display: flex; justify-content: flex-end; gap: 10px; margin-top: 18px; }
button {
  min-width: 108px; min-height: 44px; padding: 0 18px; border: 1px solid var(--faint); border-radius: 8px;
  background: none; color: inherit; font: inherit; font-weight: 600; cursor: pointer;
}
button:hover { background: var(--well); }
button.approve { border-color: var(--accent); background: var(--accent); color: var(--on-accent); }
button.approve:hover { filter: brightness(1.1); }
button:focus-visible, summary:focus-visible { outline: 3px solid var(--accent); outline-offset: 2px; }
.permits { display: flex; flex-wrap: wrap; gap: 8px; margin-top: 16px; padding-top: 12px; border-top: 1px solid var(--line); }
.permits p { flex-basis: 100%; font-weight: 400; }
.permits button { flex: 1 1 auto; min-height: 40px; padding: 0 12px; font-size: 0.93em; font-weight: 400; }
@media (max-width: 440px) {
  .answers button { flex: 1; min-width: 0; }
}
`;

// Sizes are in pixels, since `rem` follows the page. An important rule in a shadow root outranks any of the page's.
export const STYLES = `
:host { all: initial !important; position: absolute !important; }
:host::before, :host::after { content: none !important; }
* { box-sizing: border-box; }
dialog, aside {
  --paper: #fff; --well: #f3f5f8; --line: #d5dae2; --ink: #171b22; --faint: #545d6c; --accent: #1d4fd7; --on-accent: #fff;
  color-scheme: light dark; color: var(--ink); font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere;
}
dialog {
  inset: 0; width: 100%; height: 100%; max-width: none; max-height: none; margin: 0; padding: min(10vh, 72px) 12px 12px; border: 0;
  overflow: auto; overscroll-behavior: contain; outline: 0; background: none;
}
aside:popover-open {
  inset: auto auto 4px 12px; width: min(360px, 100vw - 24px); max-height: 40vh; margin: 0; padding: 0; border: 0; background: none; font-size: 14px;
}
.patch { inset: auto; width: 64px; height: 64px; margin: -32px; padding: 0; border: 0; background: none; }
dialog::backdrop { background: rgb(10 14 22 / 0.55); }
@media (prefers-color-scheme: dark) {
  dialog, aside { --paper: #1d222b; --well: #14181f; --line: #414958; --ink: #eef1f6; --faint: #a7b0bf; --accent: #8fb2ff; --on-accent: #0c1630; }
}
@media (max-width: 400px) {
  dialog { padding-top: 12px; }
}
${CARD_STYLES}`;
