import { AFTER_POPUP_ANIMATION_MS, LONGEST_POPUP_ANIMATION_MS, POPUP_ROLES } from '../../generated/rules.js';

export const POPUPS = `dialog,${POPUP_ROLES.map((role) => `[role=${role}]`)}`;

/** Runs a task once no popup is fading in or out. One that is still leaving takes a press on its opener for one outside it. */
export function whenPopupsRest(document: Document, task: () => void): void {
  const timesLeft = (document.getAnimations?.() ?? []).flatMap(({ effect, playState }) => {
    const { target } = effect as KeyframeEffect;
    const { endTime = 0, localTime } = effect?.getComputedTiming() ?? {};
    const left = Number(endTime) - Number(localTime);
    return playState === 'running' && left <= LONGEST_POPUP_ANIMATION_MS && (target?.matches(POPUPS) || target?.querySelector(POPUPS))
      ? [left]
      : [];
  });
  if (timesLeft.length === 0) task();
  else setTimeout(task, Math.max(...timesLeft) + AFTER_POPUP_ANIMATION_MS);
}
