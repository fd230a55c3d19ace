// The fields for an action's input, and how to read them. The core checks the result, as it would an agent's.

import { Words } from '../parts.js';

interface Schema {
  type?: unknown;
  enum?: unknown;
  properties?: Record<string, Schema | undefined>;
  required?: unknown;
}

/** `key` is absent if the field is the whole input. */
interface Field {
  key?: string;
  schema: Schema;
  required: boolean;
}

function fieldsOf(expects: unknown): Field[] {
  if (expects === 'none') return [];
  const schema: Schema = Object(expects);
  const properties = Object.entries(schema.properties ?? {});
  if (properties.length === 0) return [{ schema, required: expects !== undefined }];
  const required = Array.isArray(schema.required) ? schema.required : [];
  return properties.map(([key, inner]) => ({ key, schema: Object(inner), required: required.includes(key) }));
}

const choicesOf = (schema: Schema): unknown[] | undefined =>
  Array.isArray(schema.enum) ? schema.enum : schema.type === 'boolean' ? [true, false] : undefined;

function Control({ schema, name }: { schema: Schema; name: string }) {
  const choices = choicesOf(schema);
  if (choices) {
    return (
      <select name={name}>
        <option value="">Not given</option>
        {choices.map((choice) => (
          <option value={JSON.stringify(choice)}>{typeof choice === 'string' ? choice : JSON.stringify(choice)}</option>
        ))}
      </select>
    );
  }
  if (schema.type === 'string') return <input name={name} autocomplete="off" />;
  if (schema.type === 'number' || schema.type === 'integer') return <input name={name} type="number" step="any" />;
  return <textarea name={name} rows={2} placeholder="JSON" spellcheck={false} />;
}

export const InputFields = ({ expects }: { expects: unknown }) => (
  <>
    {fieldsOf(expects).map(({ key, schema, required }, at) => (
      // biome-ignore lint/a11y/noLabelWithoutControl: Control draws one.
      <label class="field">
        <span>
          <Words>{key ?? 'Input'}</Words>
          {required ? '' : ' (optional)'}
        </span>
        <Control schema={schema} name={`field-${at}`} />
      </label>
    ))}
  </>
);

/** An empty field is left out. It throws if one holds faulty JSON. */
export function readInput(expects: unknown, form: FormData): unknown {
  const fields = fieldsOf(expects);
  const values = fields.map(({ key, schema }, at) => {
    const text = String(form.get(`field-${at}`) ?? '');
    if (text === '' || (schema.type === 'string' && !choicesOf(schema))) return text || undefined;
    try {
      return schema.type === 'number' || schema.type === 'integer' ? Number(text) : JSON.parse(text);
    } catch {
      throw new Error(`${key ?? 'The input'} is not JSON. Text needs double quotes.`);
    }
  });
  if (fields[0]?.key === undefined) return values[0];
  return Object.fromEntries(fields.flatMap(({ key }, at) => (values[at] === undefined ? [] : [[key, values[at]]])));
}
