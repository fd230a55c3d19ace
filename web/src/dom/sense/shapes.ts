// The parts of the DOM that the sensor uses, so that plain objects can stand in for it.

export interface SensorEvent {
  readonly type: string;
  readonly target: object | null;
  readonly isTrusted?: boolean;
  readonly key?: string;
}

export type SensorListener = (event: SensorEvent) => void;

export interface SensorListenerOptions {
  capture?: boolean;
}

export interface SensorEventTarget {
  addEventListener(type: string, listener: SensorListener, options?: SensorListenerOptions): void;
  removeEventListener(type: string, listener: SensorListener, options?: SensorListenerOptions): void;
}

export interface SensorElement {
  readonly tagName: string;
  readonly parentElement: SensorElement | null;
  readonly textContent: string | null;
  getAttribute(name: string): string | null;
  /** Read only as the caption of an `<input>` button. */
  readonly value?: unknown;
  readonly labels?: ArrayLike<SensorElement> | null;
}

export interface SensorTimers {
  setTimeout(callback: () => void, ms: number): unknown;
  clearTimeout(handle: unknown): void;
}

export interface SensorWindow extends SensorEventTarget, Partial<SensorTimers> {
  readonly location?: { readonly pathname?: string };
}

export interface SensorDocument {
  getElementById(id: string): SensorElement | null;
  readonly defaultView?: SensorWindow | null;
}

/** A document, a shadow root or an element. */
export interface SensorRoot extends SensorEventTarget, Partial<SensorDocument> {
  readonly ownerDocument?: SensorDocument | null;
}
