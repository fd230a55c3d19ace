/** What the extension's own tabs add to the inspector's styles. */
export const PANEL_STYLES = `
.measure { width: 100%; max-width: 720px; }
.origin { font-size: 14px; }
.entry { padding: 10px 12px; }
.switch:focus-visible { outline-offset: 2px; }
.switch { position: relative; flex: none; width: 40px; height: 24px; border: 1px solid transparent; border-radius: 12px; background: var(--edge); }
.switch::after { content: ""; position: absolute; top: 2px; left: 2px; box-sizing: border-box; width: 18px; height: 18px; border: 9px solid var(--paper); border-radius: 50%; }
.switch[aria-checked="true"] { background: var(--accent); }
.switch[aria-checked="true"]::after { left: 18px; }
.steps { counter-reset: step; list-style: none; }
.steps > li { position: relative; padding: 12px 12px 12px 42px; counter-increment: step; }
.steps > li::before {
  content: counter(step); position: absolute; top: 11px; left: 12px; width: 20px; border-radius: 50%;
  background: var(--accent-soft); color: var(--accent); font-size: 12px; font-weight: 600; line-height: 20px; text-align: center;
}
@container inspector (width >= 720px) {
  .tabs:has(#tab-map) #tab-teach { margin-top: 14px; }
}
@container inspector (width < 720px) {
  .tabs:has(#tab-map)::before { content: ""; flex-basis: 100%; order: 1; border-top: 1px solid var(--line); }
  .tabs:has(#tab-map) :is(#tab-site, #tab-teach, #tab-relay) {
    display: flex; flex: 1; order: 2; align-items: center; justify-content: center; gap: 6px; font-size: 12px;
  }
  .tabs:has(#tab-map) #tab-teach .pulse { position: static; }
}
@media (prefers-reduced-motion: no-preference) {
  .switch::after { transition: left 0.12s; }
}
`;
