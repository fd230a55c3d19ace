/** Lists the code blocks of a page. A `text` block is not one: it is what the block before it prints. */
export function examplesIn(markdown) {
  const examples = [];
  for (const [, language, file, body] of markdown.matchAll(/^```(\w*)(?: ([\w.]+))?\n(.*?)^```$/gms)) {
    if (language === 'text') examples.at(-1).prints += body;
    else examples.push({ language, file, body, prints: '' });
  }
  return examples;
}
