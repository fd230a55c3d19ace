// The entry points for optional peers fit those packages' own types.
import type { Logger } from '@opentelemetry/api-logs';
import { buildNavigationGraph } from 'footfall';
import { exportToOpenTelemetry } from 'footfall/otel';
import { useControl, useWorking } from 'footfall/react';
import type { Ref } from 'react';

declare const logger: Logger;
const session = buildNavigationGraph('app', { pages: { home: {} } }).createSession();

exportToOpenTelemetry(session, logger) satisfies () => void;
// @ts-expect-error A logger has `emit`.
exportToOpenTelemetry(session, console);

useControl({ edge: 'home.save' }) satisfies Ref<HTMLInputElement>;
useWorking({ session, busy: true, label: 'Saving', actions: [session.registerAction('home', 'save', { does: 'Save' })] });
// @ts-expect-error A mount's `setBusy` takes the name of an action first.
useWorking({ session, busy: true, label: 'Saving', actions: session.registerActions('home') });
