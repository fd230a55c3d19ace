// What was seen of a fire, one finding a line.

import type { Seen } from '../../../api/types/index.js';
import { Badge, Code, type Tone, Words } from '../parts.js';

function toneOf(status: number | undefined): Tone {
  if (status === undefined || status >= 500) return 'warn';
  return status >= 400 ? 'bad' : 'good';
}

const Quote = ({ children }: { children: string }) => (
  <q>
    <Words>{children}</Words>
  </q>
);

/** `said` is the messages that are on show already, beside the fire's error. */
export function Evidence({ seen, said }: { seen: Seen; said?: unknown }) {
  const messages = seen.messages?.filter((message) => !(Array.isArray(said) && said.includes(message)));
  const places = (words: string, paths: string[] = []) =>
    paths.map((path) => (
      <li>
        {words} <Code>{path}</Code>
      </li>
    ));
  return (
    <ul class="evidence">
      {seen.requests?.map(({ method, host = '', path, status }) => (
        <li>
          <Code>{`${method} ${host}${path}`}</Code> <Badge tone={toneOf(status)}>{status ?? 'no answer'}</Badge>
        </li>
      ))}
      {seen.nothingSent && <li>Nothing was sent to a server.</li>}
      {messages?.map((message) => (
        <li>
          The page said <Quote>{message}</Quote>
        </li>
      ))}
      {seen.dialogs?.map(({ text, dismissed }) => (
        <li>
          {dismissed ? 'A dialog was dismissed' : 'A dialog opened'} {text && <Quote>{text}</Quote>}
        </li>
      ))}
      {places('The tab ended on', seen.address === undefined ? [] : [seen.address])}
      {places('A tab opened on', seen.tabs)}
      {places('A download began:', seen.downloads)}
    </ul>
  );
}
