// biome-ignore-all format: a name to a line would make this several times as long.
// Apps use these methods and options, so none may go missing.

import type * as F from 'footfall';
import type { McpServerOptions } from 'footfall/mcp';
import type { RelayOptions } from 'footfall/relay';
import type { WatchOptions } from 'footfall/sensor';
import type { LintOptions, TestApp, TestAppOptions } from 'footfall/testing';

/** Compiles only if the type has each key, and none of them is `any`. */
declare function has<Type>(...keys: { [Key in keyof Type]-?: 0 extends 1 & Type[Key] ? never : Key }[keyof Type][]): void;

has<F.Session>(
  'graphId', 'node', 'version', 'stateVersion', 'structureVersion', 'lookingAt', 'state', 'fire', 'updateState', 'sync', 'reject',
  'settlementOf', 'settlementIfKnown', 'awaitingSettlement', 'pending', 'producedFor', 'available', 'explain', 'howToReach',
  'whatUnblocks', 'registerHandlers', 'unregisterGroup', 'declareHolds', 'transitions', 'commitLog', 'readsByStep', 'why',
  'keysChangedSince', 'beginWork', 'openWork', 'gaps', 'drainGaps', 'retention', 'reportGap', 'on', 'onGap', 'whenPageChanges', 'warn',
  'requiresHumanApproval', 'requiresHumanApprovalFrom', 'confirmAsk', 'declineConfirm', 'approveAsk', 'declineAsk', 'revokeAsk',
  'alwaysApprove', 'revokeAlwaysApprove', 'asks', 'openAskFor', 'confirms', 'onConfirm', 'offers', 'offerFor', 'offerStanding',
  'offersRetention', 'offersDropped', 'carryStale', 'carriedStale', 'acknowledgeStale', 'acknowledgements', 'acknowledgementsRetention',
  'acknowledgementsDropped', 'observeEffect', 'observationsOf', 'asAgent', 'asHuman', 'asSystem', 'availableJourneys', 'commitJourney',
  'leaveJourney', 'journeyFrame', 'frames', 'journeyPlan', 'tryJourneyPlan', 'journeyStanding', 'decisions', 'toMCPTools', 'contextBrief',
  'groundTruth', 'sense', 'sensedTrail', 'sensedTrailsDropped', 'snapshot', 'forget', 'dispose',
);
has<F.InteractionSession>(
  'focus', 'focusHistory', 'lookingAt', 'registerActions', 'registerAction', 'detachSources', 'show', 'setVisible', 'observeFocus',
);
has<F.NavigationGraphDef>('does', 'pages', 'actions', 'journeys', 'sources', 'pageState');
has<F.NodeDef>('does', 'when', 'areas', 'tabs', 'modals', 'repeats', 'instances', 'element', 'rows', 'shows', 'actions');
has<F.PageNodeDef>('route', 'instance');
has<F.ModalDef>('blocks');
has<F.ActionDef>(
  'does', 'when', 'goTo', 'input', 'enabledWhen', 'verify', 'verifyPage', 'rejectedWhen', 'verifyWithinMs', 'blockedBecause',
  'humanDecides', 'principalPolicy', 'observability', 'freshness', 'concurrency', 'binding', 'writes', 'reads', 'confirm', 'role',
);
has<F.JourneyDef>('does', 'steps', 'when');
has<F.InteractionSessionOptions>(
  'node', 'state', 'stateTap', 'redactedKeys', 'redactedFields', 'commitValues', 'onWarn', 'captureProduced', 'allowUnmaterializedFires',
  'checkPayloadShape', 'navigate', 'requireHumanApproval', 'freshness', 'maxOffers', 'maxAcknowledgements', 'attributionPolicy',
  'enforcePrincipalPolicy', 'effectPolicy', 'dormantGraceMs', 'now', 'resume', 'persist', 'retention',
);
has<F.FireOptions>('source', 'expectedVersion', 'payload', 'instance', 'invoke', 'askId', 'offerId', 'acknowledgementId');
has<F.UpdateOptions>('transitionId', 'stimulus', 'principal');
has<F.RegisterActionGroupOptions>('handlers', 'actions', 'instance', 'visible', 'enabled', 'busy', 'holds');
has<F.RegisterHandlersOptions>('group', 'handlers');
has<F.ReportGapOptions>('request', 'reason', 'note', 'principal', 'actionsMayBeStale');
has<F.BeginWorkOptions>('transitionId');
has<F.HumanApprovalPolicy>('expiresAfterMs', 'refuseWhenWorldMoved', 'wholeInput');
has<F.FreshnessPolicy>('guardChanges', 'readChanges', 'writeChanges', 'positionChanges');
has<F.ConcurrencyPolicy>('mode', 'scope');
has<F.PrincipalPolicy>('mayInvoke', 'decisionOwner', 'requiresHumanApproval');
has<F.EffectPolicy>('highEffectRequiresVerify');
has<F.ObserveEffectOptions>('source', 'status', 'evidenceRef');
has<F.RetentionOptions>('rows', 'onDrop');
has<F.JourneyToolsOptions>('source', 'confirmHighEffect', 'journeyTools', 'toolNames', 'reportGap', 'compact');
has<F.ContextBriefOptions>('sinceVersion', 'maxTransitions');
has<F.GroundTruthOptions>('sinceVersion', 'maxAttempts');
has<F.ContextfulOptions>('watch', 'anchor', 'include', 'redact', 'expect', 'principal', 'onStimulus');
has<F.ReactRouterOptions>('nameOf', 'crossLinks');
has<F.StartOptions>('map', 'root', 'webmcp', 'approvals');
has<F.InitOptions>('wasm');
has<WatchOptions>(
  'root', 'onReport', 'trust', 'cadence', 'timers', 'now', 'reportedElsewhere', 'watchLocation', 'verify', 'verifyWithinMs',
);
has<McpServerOptions>('name', 'version');
has<LintOptions>('initialState', 'externalKeys', 'startPage');
has<TestAppOptions>('initialState', 'resolvers', 'strict');
has<TestApp>(
  'session', 'node', 'version', 'state', 'warnings', 'clock', 'advanceTime', 'user', 'agent', 'stimulus', 'back', 'open', 'close',
  'settled', 'report', 'expectOn', 'expectState', 'expectAvailable', 'expectRejected', 'expectJourneyCompleted', 'expectClean',
);
has<RelayOptions>('url', 'token');
