const [QUOTE, BACKSLASH, COMMA, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

const MAX_OUTLINE_BYTES = 4096;
const MAX_OUTLINE_STRING_BYTES = 256;

/** Measures JSON text as it arrives, without building its values. The text need not be valid. */
export class JsonShape {
  bytes = 0;
  depth = 0;
  items = 0;
  /** The outermost object, without what is nested in it and with long strings cut. */
  readonly #outline: number[] = [];
  #level = 0;
  #inString = false;
  #isEscaped = false;
  #stringBytes = 0;

  add(chunk: Uint8Array): this {
    this.bytes += chunk.length;
    for (const byte of chunk) {
      if (this.#inString) this.#readString(byte);
      else this.#readStructure(byte);
      const isCut = this.#inString && this.#stringBytes > MAX_OUTLINE_STRING_BYTES;
      if (this.#level <= 1 && !isCut && this.#outline.length < MAX_OUTLINE_BYTES) this.#outline.push(byte);
    }
    return this;
  }

  /** The `id` of the outermost object, wherever in it that stands. */
  get id(): string | number | undefined {
    const text = /[{,]\s*"id"\s*:\s*("(?:[^"\\]|\\.)*"|-?\d+)/.exec(Buffer.from(this.#outline).toString())?.[1];
    try {
      return text === undefined ? undefined : JSON.parse(text);
    } catch {
      return undefined;
    }
  }

  #readString(byte: number) {
    this.#stringBytes++;
    this.#inString = this.#isEscaped || byte !== QUOTE;
    this.#isEscaped = !this.#isEscaped && byte === BACKSLASH;
  }

  #readStructure(byte: number) {
    if (byte === QUOTE) {
      this.#inString = true;
      this.#stringBytes = 0;
    } else if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) {
      this.items++;
      this.#level++;
      this.depth = Math.max(this.depth, this.#level);
    } else if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) {
      this.#level--;
    } else if (byte === COMMA) {
      this.items++;
    }
  }
}
