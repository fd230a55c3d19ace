/** Where `initSchema` leaves the compiler of full JSON Schema, for the sessions that are created after it. */
export const fullSchema: { compile?: unknown } = {};
