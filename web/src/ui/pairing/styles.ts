// Over the page it is a tab on the left edge, clear of the inspector and of the corners that a yes uses.
export const STYLES = `
:host { all: initial !important; display: block !important; }
:host::before, :host::after { content: none !important; }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
aside {
  --paper: light-dark(#fff, #1d222b); --line: light-dark(#d5dae2, #414958); --faint: light-dark(#545d6c, #a7b0bf);
  --accent: light-dark(#1d4fd7, #8fb2ff); --tone: var(--faint);
  color-scheme: light dark; color: light-dark(#171b22, #eef1f6); font: 14px/1.45 system-ui, sans-serif; overflow-wrap: anywhere;
}
.connected { --tone: light-dark(#12683f, #72dba6); }
.connecting, .waiting { --tone: light-dark(#7d4f00, #f3c872); }
.refused { --tone: light-dark(#b02318, #ffa094); }
button, input { min-height: 36px; padding: 0 12px; border: 1px solid var(--faint); border-radius: 8px; background: var(--paper); color: inherit; font: inherit; }
button { font-weight: 600; cursor: pointer; }
input { display: block; width: 100%; margin-top: 2px; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
label { display: block; margin-top: 8px; color: var(--faint); font-size: 13px; }
label input { color: light-dark(#171b22, #eef1f6); }
p { margin: 0; }
code { display: inline-block; font-size: 13px; }
.toggle { display: flex; align-items: center; gap: 7px; width: 100%; border-color: var(--line); border-width: 1px 0 0; border-radius: 0; color: var(--tone); font-size: 13px; outline-offset: -2px; }
.toggle::before { content: ""; flex: none; width: 8px; height: 8px; border: 2px solid; border-radius: 50%; box-sizing: border-box; }
.connected .toggle::before { border-width: 4px; }
.panel { padding: 0 12px 12px; background: var(--paper); }
.buttons { display: flex; justify-content: flex-end; gap: 8px; margin-top: 12px; }
.connect { border-color: var(--accent); background: var(--accent); color: var(--paper); }
[popover] { inset: 0 auto 0 0; margin: auto 0; padding: 0; border: 0; overflow: visible; background: none; }
[popover] .toggle { width: 24px; padding: 10px 0; border-width: 1px 1px 1px 0; border-radius: 0 8px 8px 0; writing-mode: vertical-rl; white-space: nowrap; }
[popover] .panel {
  position: absolute; top: 50%; left: 32px; translate: 0 -50%; width: min(320px, 100vw - 44px); max-height: 96vh; overflow: auto;
  padding: 14px; border: 1px solid var(--line); border-radius: 12px; box-shadow: 0 8px 28px rgb(0 0 0 / 0.25);
}
@media (max-width: 639px) {
  [popover] { margin-top: 10vh; }
  [popover] .panel { top: 0; translate: none; max-height: 88vh; }
}
@media print { :host { display: none !important; } }
`;
