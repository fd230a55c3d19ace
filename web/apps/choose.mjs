// Picks the action for a step of a plan from what `whats_here` says, as a model must: by descriptions, labels and the words of rows.
import { hasPhrase, hasSameWords, stringsIn, wordsIn } from './words.mjs';

const labelsOf = ([key, { title, description }]) => [title, description, key].filter(Boolean);

/** Gives the key of the input's property that goes by this label. */
export function keyFor(label, expects) {
  const properties = Object.entries(expects?.properties ?? {});
  const find = (fits) => properties.find((property) => labelsOf(property).some((text) => fits(text, label)))?.[0];
  return find(hasSameWords) ?? find(hasPhrase);
}

/** Gives the instance whose key or readings say these words. */
function instanceFor(words, { action, instances = [] }, pageText) {
  const readings = pageText?.[action.slice(0, action.lastIndexOf('.'))] ?? {};
  const find = (fits) => instances.find((key) => [key, ...stringsIn(readings[key])].some((text) => fits(text, words)));
  return find(hasSameWords) ?? find(hasPhrase);
}

/** Gives the `input` that carries a step's values, or nothing if the action cannot take them all. */
function inputFor({ fields = {}, value }, { expects }) {
  if (value !== undefined) {
    const takesTick = expects?.type === 'boolean';
    return expects && takesTick === (value === true) ? { input: value } : undefined;
  }
  const entries = Object.entries(fields).map(([label, text]) => [keyFor(label, expects), text]);
  if (entries.some(([key]) => !key)) return;
  if (entries.length > 0) return { input: Object.fromEntries(entries) };
  return !expects || expects.properties ? {} : undefined;
}

/** Gives the call of one action that would make this step, with how well it fits, or nothing if it would not. */
function fit(step, offer, pageText) {
  const { name, row } = step.control;
  const said = `${offer.does} ${offer.action.split('.').at(-1)}`;
  const isNamed = name !== undefined && hasPhrase(said, name);
  // A control that no description names may be one of a list, named for its record.
  const record = row ?? (isNamed ? undefined : name);
  const instance = record && instanceFor(record, offer, pageText);
  const input = inputFor(step, offer);
  if (!input || (record && !instance) || (row && name !== undefined && !isNamed)) return;
  if (!record && offer.instances?.length > 1) return;
  // A record's name alone asks to open it, and not for whatever else its row can do.
  if (!isNamed && step.value === undefined && !/\b(open|go|follow|view|show|visit)\b/i.test(said)) return;
  const otherWords = wordsIn(offer.does).length - wordsIn(name).length;
  return { call: { action: offer.action, ...(instance && { instance }), ...input }, cost: otherWords + (isNamed ? 0 : 100) };
}

/** Gives the arguments of `do_action` for a step. Of several actions that fit, it takes the one that says least besides. */
export function chooseAction(step, { actions = [], pageText }) {
  const fits = actions.flatMap((offer) => fit(step, offer, pageText) ?? []);
  return fits.sort((a, b) => a.cost - b.cost)[0]?.call;
}

/** Gives the arguments of `do_action` for the routine that has a task's goal. Values go to parameters by their labels, or else in order. */
export function chooseRoutine({ goal, plan }, { actions = [], pageText }) {
  const routine = actions.find(({ routineSteps, does }) => routineSteps && hasSameWords(does, goal));
  if (!routine) return;
  const input = {};
  const open = () => Object.entries(routine.expects?.properties ?? {}).filter(([key]) => !(key in input));
  const listOf = ({ description }) => /^An instance of (.+)/.exec(description)?.[1];
  for (const { control, fields = {}, value } of plan) {
    const [rowKey, rowSchema] = open().find(([, schema]) => listOf(schema)) ?? [];
    const list = rowKey && actions.find(({ action }) => action === listOf(rowSchema));
    const instance = list ? instanceFor(control.row ?? control.name, list, pageText) : control.row;
    if (rowKey && instance) input[rowKey] = instance;
    const given = Object.entries(fields).map(([label, text]) => [keyFor(label, { properties: Object.fromEntries(open()) }), text]);
    if (value !== undefined) given.push([open().find(([, schema]) => !listOf(schema))?.[0], value]);
    if (given.some(([key]) => !key)) return;
    Object.assign(input, Object.fromEntries(given));
  }
  return { action: routine.action, ...(Object.keys(input).length > 0 && { input }) };
}
