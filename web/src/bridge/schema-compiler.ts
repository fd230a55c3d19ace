/** Given a JSON Schema's text, returns why it does not compile, or a function from a payload's text to its issues. */
export type SchemaCompiler = (schema: string) => string | ((payload: string) => string);

/** Where `initSchema` leaves the compiler of full JSON Schema, for the sessions that are created after it. */
export const fullSchema: { compile?: SchemaCompiler } = {};
