import { CARD_STYLES } from '../../approvals/styles.js';

/** What only the inspector's own views use. */
export const VIEW_STYLES = `
.place { display: flex; min-width: 0; max-width: 38%; }
.body { display: grid; grid-template: minmax(0, 1fr) auto / minmax(0, 1fr); }
.waiting { padding: 7px 8px 7px 12px; border-top: 1px solid var(--line); font-weight: 600; }
.trial { max-height: 40vh; overflow: auto; display: grid; grid-template-columns: minmax(0, 1fr); gap: 4px; padding: 6px 8px 12px 12px; border-top: 1px solid var(--line); background: var(--paper); box-shadow: 0 -4px 14px rgb(0 0 0 / 0.06); }
.filter, .toolbar { padding: 12px 12px 0; }
.entry { padding: 8px 12px; }
.does { font-weight: 600; }
.opener { display: flex; align-items: start; gap: 4px; }
.opener > .icon { width: 14px; height: 14px; margin-top: 3px; color: var(--faint); }
.opener[aria-expanded="true"] > .icon { rotate: 90deg; }
.more { padding: 0 10px 12px 26px; }

.action:hover, .key > .opener:hover, .record:hover { background: color-mix(in srgb, var(--accent-soft) 45%, var(--paper)); }
.action form > .line { gap: 4px; padding-right: 10px; }
.action .opener { padding: 8px 4px 8px 8px; border-radius: 9px; }
.action .opener code { font-size: 11px; }
.action .line > .button { min-width: 52px; }
.hindrance { margin-top: -5px; padding: 0 10px 9px 26px; font-size: 12px; }
.hindrance:not(.faint) { color: var(--warn); }
.remedies { display: -webkit-box; overflow: hidden; -webkit-box-orient: vertical; -webkit-line-clamp: 2; }
.text-button { color: var(--accent); font-size: 12px; font-weight: 600; line-height: 24px; text-decoration: underline; text-underline-offset: 2px; }
.text-button:focus-visible, summary:focus-visible { outline-offset: 1px; }

.picture {
  position: relative; box-sizing: content-box; overflow: hidden; border: 1px solid var(--line); border-radius: 10px;
  background: radial-gradient(var(--line) 1px, transparent 1px) 0 0 / 14px 14px var(--paper);
}
.picture svg { position: absolute; }
.picture .far { color: var(--edge); opacity: 0.6; }
.picture .near { color: var(--accent); }
.picture marker path { fill: currentColor; }
.picture .link { fill: none; stroke: currentColor; stroke-width: 1.5; }
.page {
  position: absolute; display: grid; grid-template-columns: minmax(0, 1fr); align-content: center; padding: 0 8px; border: 1px solid var(--edge); border-radius: 10px;
  background: var(--paper); box-shadow: 0 1px 3px rgb(0 0 0 / 0.08); line-height: 1.3; text-align: center;
}
.page span { color: var(--faint); font-size: 11px; }
.page:hover, .page[aria-pressed="true"] { border-color: var(--accent); box-shadow: 0 0 0 3px var(--accent-soft); }
.page:focus-visible { outline-offset: 2px; }
.page[aria-current] { border-color: var(--accent); background: var(--accent); color: var(--on-accent); }
.page[aria-current] span { color: inherit; }

.timeline { display: grid; flex: 1; grid-template: "list" minmax(0, 1fr) "details" fit-content(calc(100% - 82px)) "tally" auto / minmax(0, 1fr); min-height: 0; }
.history { container: history / inline-size; position: relative; grid-area: list; overflow: auto; overflow-anchor: none; overscroll-behavior: contain; background: var(--paper); }
.history:focus-visible { outline: 0; }
.timeline:has(.history:focus-visible)::after { grid-area: list; z-index: 1; border: 2px solid var(--accent); content: ""; pointer-events: none; }
.record {
  position: absolute; inset-inline: 0; display: grid; grid-template: "face what when" auto "face verdicts verdicts" auto / 28px minmax(0, 1fr) auto;
  gap: 2px 9px; align-content: center; align-items: center; padding: 0 10px; border-bottom: 1px solid var(--line); cursor: pointer;
}
.record[aria-selected="true"] { background: color-mix(in srgb, var(--accent-soft) 70%, var(--paper)); box-shadow: inset 3px 0 var(--accent); }
.face { display: grid; grid-area: face; place-items: center; width: 28px; height: 28px; border-radius: 50%; background: var(--well); color: var(--faint); }
.face.agent { background: var(--accent); color: var(--on-accent); }
.face.user { background: var(--ink); color: var(--paper); }
.what { grid-area: what; }
.when { grid-area: when; font-size: 11px; font-variant-numeric: tabular-nums; }
.record .verdicts { grid-area: verdicts; gap: 4px; overflow: hidden; font-size: 12px; }
.brief { display: none; }
.brief::after { content: attr(data-word); }
@container history (max-width: 480px) {
  .tight .whole { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }
  .tight .badge { padding: 1px 5px 1px 6px; font-weight: 500; }
  .brief { display: inline; }
}
@container history (min-width: 780px) {
  .record { grid-template: "face what verdicts when" / 28px minmax(0, 1fr) 420px auto; padding: 0 16px; }
  .record .tight { display: grid; grid-template-columns: 112px 154px auto; justify-items: start; }
}
.details { grid-area: details; gap: 8px; padding: 6px 12px 12px; border-top: 1px solid var(--line); background: var(--paper); overflow: auto; }
.details h2 { font-size: 14px; }
.details > .line > .bare { margin-right: -4px; background: none; }
.stage { position: relative; display: grid; grid-template-columns: minmax(0, 1fr); gap: 5px; margin-left: 4px; padding: 0 0 14px 16px; border-left: 1px solid var(--line); }
.stage:last-child { padding-bottom: 0; border-color: transparent; }
.stage::before { position: absolute; top: 0; left: -5px; width: 9px; height: 9px; border-radius: 50%; background: var(--accent); content: ""; }
.stage > h3 { margin-top: -4px; color: var(--faint); font-size: 11px; letter-spacing: 0.05em; text-transform: uppercase; }
.stages { padding-top: 4px; }
.stage ol.steps { padding-left: 20px; }
.stage ol.steps ::marker { color: var(--faint); font-size: 11px; }
.stage > details > summary { cursor: pointer; }
.stage > details[open] > summary { margin-bottom: 5px; }
.evidence { display: grid; gap: 3px; }
.trial .evidence { max-height: 96px; overflow: auto; }
.facts-of { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 6px 12px; }
.facts-of dt { color: var(--faint); white-space: nowrap; }
.tally { grid-area: tally; padding: 4px 12px; border-top: 1px solid var(--line); font-size: 11px; }

.key > .opener { display: grid; grid-template-columns: 14px fit-content(50%) minmax(0, 1fr); width: 100%; padding: 8px 12px 8px 8px; }
.key .name { padding-right: 8px; font-weight: 600; }
.key .value { color: var(--accent); text-align: right; }
.key .writer { display: none; }
.key .more { padding-top: 4px; }
.key > .opener:focus-visible { border-radius: 9px; }

.gap { display: flex; align-items: start; gap: 10px; padding: 10px 12px 10px 10px; }
.gap .line { margin-top: 4px; font-size: 11px; }
.times { flex: none; min-width: 40px; padding: 3px 6px; border-radius: 7px; font-size: 12px; font-variant-numeric: tabular-nums; text-align: center; }

.repairs { margin-top: 6px; gap: 0; }
.gap .repairs .line { font-size: 12px; }

.edited { padding: 6px 8px 6px 12px; border-top: 1px solid var(--line); }
.edited .bare { background: none; color: inherit; }
.teach { width: 100%; max-width: 720px; }
.teach .filter { padding: 0; }
.teach .why { color: var(--warn); }
.notices:empty { position: absolute; }
.taught > .line { align-items: start; gap: 4px; padding: 6px 10px 0 0; }
.taught .opener { padding: 5px 4px 3px 8px; border-radius: 9px; }
.taught .summary { display: grid; grid-template-columns: minmax(0, 1fr); gap: 3px; padding: 0 10px 10px 26px; font-size: 12px; }
.taught code { font-size: 11px; }
.origin-of-step { display: block; font-size: 11px; }
.composing > .more { padding: 0; }
.teach fieldset { min-width: 0; margin: 0; padding: 0; border: 0; }
.teach legend { padding: 0 0 6px; font-size: 12px; }
.armed .button, .button.armed { border-color: var(--bad); background: var(--bad-soft); color: var(--bad); }
.tick { display: flex; align-items: flex-start; gap: 8px; cursor: pointer; }
.tick input { flex: none; width: 16px; height: 16px; margin: 1px 0 0; accent-color: var(--accent); }
.tick input:focus-visible { outline-offset: 2px; }
.pulse { flex: none; width: 8px; height: 8px; margin: 0 2px; border-radius: 50%; background: var(--bad); box-shadow: 0 0 0 3px var(--bad-soft); }
.tab .pulse { position: absolute; top: 5px; right: 4px; }

.ask {
  ${CARD_STYLES}
  section { margin: 0; padding: 16px; border-radius: 10px; box-shadow: none; }
  h2 { font-size: 17px; }
  p, h3 { font-size: 12px; }
  button { min-height: 36px; text-align: center; }
}

@container inspector (min-width: 720px) {
  .filter, .toolbar { padding: 14px 18px 0; }
  .view.map { grid-template-columns: minmax(0, 3fr) minmax(240px, 2fr); }
  .timeline { grid-template: "list details" minmax(0, 1fr) "tally tally" auto / minmax(0, 1fr) auto; }
  .details { width: max(320px, 38cqw); padding: 10px 14px 14px 16px; border-top: 0; border-left: 1px solid var(--line); }
  .key > .opener { grid-template-columns: 14px minmax(0, 1fr) minmax(0, 1.5fr) minmax(0, 2fr); }
  .key .value { text-align: left; }
  .key .writer { display: block; text-align: right; }
}
`;
