/** Is on a document while `start` is running there. Another copy of the script finds it too. */
export const STARTED = Symbol.for('footfall.started');
