import { scopeOf } from './session/keys.js';
import type { Session } from './session/session.js';

/** One gap, confirm row, settlement or correction, in the form that OpenTelemetry's `Logger.emit` takes. */
export interface TelemetryRecord {
  eventName: 'footfall.gap' | 'footfall.confirm' | 'footfall.settlement' | 'footfall.correction';
  /** A refusal on account of approval or principal, and a refused settlement or correction, are warnings. */
  severityNumber: 9 | 13;
  severityText: 'INFO' | 'WARN';
  /** By the session's clock. A settlement or a correction has none, and the logger stamps it. */
  timestamp?: Date;
  body: string;
  /** `footfall.graph`, `footfall.category`, and each string, number or boolean of the row under the same prefix. */
  attributes: Record<string, string | number | boolean>;
}

/** A `Logger` of `@opentelemetry/api-logs` fits this. */
export interface TelemetryLogger {
  emit(record: TelemetryRecord): void;
}

/**
 * Emits a log record for each gap, confirm row, settlement and correction from now on. It returns a function that
 * stops this, as disposing the session also does.
 *
 * @example
 * const stop = exportToOpenTelemetry(session, logs.getLogger('shop'));
 */
export function exportToOpenTelemetry(session: Session, logger: TelemetryLogger): () => void {
  const core = scopeOf(session, 'exportToOpenTelemetry');
  if (typeof logger?.emit !== 'function') {
    throw new TypeError("footfall: exportToOpenTelemetry needs a logger with emit(), such as logs.getLogger('app').");
  }
  return core.own(core.call<() => void>('exportLogs', (record: TelemetryRecord) => void logger.emit(record)));
}
