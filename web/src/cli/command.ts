export interface Command {
  /** One line, for the list of commands. */
  summary: string;
  help: string;
  /** The exit code if it throws; by default 1. */
  failure?: number;
  /** What it throws is shown to the user as a message, without a stack. */
  run(args: string[]): void | Promise<void>;
}

/** Writes to stderr, since stdout may belong to a protocol. */
export const log = (message: string): void => console.error(`footfall: ${message}`);
