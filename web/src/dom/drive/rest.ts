const POPUPS = '[role=menu],[role=listbox],[role=dialog],[role=alertdialog],dialog';
/** An animation with longer to go is no popup's coming or going. */
const LONGEST_MS = 500;
/** The app takes a popup away a frame or two after its animation. */
const SPARE_MS = 40;

/** Runs a task once no popup is fading in or out. One that is still leaving takes a press on its opener for one outside it. */
export function whenPopupsRest(document: Document, task: () => void): void {
  const timesLeft = (document.getAnimations?.() ?? []).flatMap(({ effect, playState }) => {
    const { target } = effect as KeyframeEffect;
    const { endTime = 0, localTime } = effect?.getComputedTiming() ?? {};
    const left = Number(endTime) - Number(localTime);
    return playState === 'running' && left <= LONGEST_MS && (target?.matches(POPUPS) || target?.querySelector(POPUPS)) ? [left] : [];
  });
  if (timesLeft.length === 0) task();
  else setTimeout(task, Math.max(...timesLeft) + SPARE_MS);
}
