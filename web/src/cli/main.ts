#!/usr/bin/env node
import { type Command, log } from './command.js';
import { printable } from './files.js';
import { gapsCommand } from './gaps.js';
import { lintCommand } from './lint.js';
import { relayCommand } from './relay/command.js';
import { tokenCommand } from './token.js';

const commands = new Map<string, Command>([
  ['relay', relayCommand],
  ['token', tokenCommand],
  ['lint', lintCommand],
  ['gaps', gapsCommand],
]);

const overview = `Usage: footfall COMMAND [--help]

${Array.from(commands, ([name, { summary }]) => `  ${name.padEnd(8)}${summary}`).join('\n')}`;

const [name = 'help', ...args] = process.argv.slice(2);
const command = commands.get(name);
const asksForHelp = (word: string) => word === '--help' || word === '-h';

try {
  if (name === 'help' || asksForHelp(name)) console.log(overview);
  else if (!command) throw new Error(`there is no command "${name}". Use one of: ${[...commands.keys()].join(', ')}.`);
  else if (args.some(asksForHelp)) console.log(command.help);
  else await command.run(args);
} catch (error) {
  const { message, code } = error as NodeJS.ErrnoException;
  log(code?.startsWith('ERR_PARSE_ARGS') ? `${message}\n\n${command?.help}` : printable(message.replace(/^footfall: /, '')));
  process.exitCode = command?.failure ?? 1;
}
