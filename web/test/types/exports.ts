// biome-ignore-all format: a name to a line would make this several times as long.
// biome-ignore-all assist/source/organizeImports: the names are in order of topic.
// biome-ignore-all lint/correctness/noUnusedImports: importing a name is the test.
// Apps import these names, so none may go missing.

import {
  ActionRegistry, buildNavigationGraph, contextful, defineJourneyMap, edgesToMCPTools, ERROR_MESSAGE, fromJourneys, fromLiveStore,
  fromReactRouter, fromRoutes, GraphValidationError, init, InteractionSession, leaveJourneyTool, matchRoute, PresenceIndex, REDACTED,
  serveToAgent, Session, start,
} from 'footfall';
import type {
  NavigationGraphDef, NodeDef, PageNodeDef, ModalDef, ActionDef, JourneyDef, Binding, ElementLocator, Actuation, CanonicalRole,
  WhereFilter, VerifyContract, BlockedBecause, HumanDecides, NavigationGraph, JourneyMap, NavigationGraphSpec, MapNode, NodeKind,
  NodePathsOf, Affordance, Effect, Page, PageDef, Journey, JourneySpec, RoutedPages, RouteStep, DependencyEdge, SessionOptions,
  InteractionSessionOptions, FireOptions, FireResult, FireSettlement, EffectStatus, Settlement, VerifyFailure, TransitionRecord, Cause,
  Principal, StimulusKind, Attribution, AttributionBasis, AttributionCertainty, PendingInfo, UpdateOptions, UpdateResult, SyncResult,
  RegisterActionGroupOptions, RegisteredActionDef, ActionGroup, ActionGroupHandle, ActionHandle, RegisterHandlersOptions,
  RegisteredHandlers, ActionHandler, Registration, PresenceHandle, ActivationLevel, AvailableSlice, AvailableEdge, Explanation,
  CommitBundle, RedactedFields, GapRecord, GapReason, ReportGapOptions, SessionEvents, SessionEventName, BeginWorkOptions, WorkHandle,
  WorkRow, HumanApprovalPolicy, ApprovalResult, AskStatus, ConfirmRecord, ConfirmReceipts, ConfirmWillDo, ConfirmWillUse,
  ConfirmTrailStep, OfferRef, OfferRecord, FreshnessPolicy, FreshnessResponse, FreshnessMovement, StaleAcknowledgement, ConcurrencyPolicy,
  PrincipalPolicy, PrincipalPort, ActorKind, EffectPolicy, Observability, ObserveEffectOptions, ObserveEffectResult, ExternalObservation,
  AttributionPolicy, AvailableJourney, CommitJourneyResult, JourneyFrame, FrameStatus, JourneyPlan, JourneyPlanStep, StepStatus,
  TryJourneyPlanResult, JourneyStanding, DecisionStatus, JourneyToolsOptions, JourneyToolsPort, JourneyToolsPortWithSettlement,
  ServeResult, DoActionArgs, JourneyCallArgs, MCPToolDescription, ContextBrief, ContextBriefOptions, GroundTruth, GroundTruthOptions,
  ContextfulOptions, DirectPrincipal, ActionExpectation, ActionCapture, CaptureBefore, CaptureAfter, CaptureFailure, GuardRead,
  SenseDeclaration, SensedSummary, SensedTrail, SensedEvent, SensedChange, SensedEffect, AnchorSource, AnchorElement, AnchorDocument,
  AnchorView, GraphSource, RoutesSource, JourneysSource, LiveSource, LiveAction, LiveActionStore, LiveBindingPort, RouteObjectLike,
  ReactRouterOptions,
} from 'footfall';
import { watchPage, drivePage, showApprovals } from 'footfall/sensor';
import type {
  WatchOptions, PageWatch, ControlDeclaration, ControlAttachment, Cadence, SensorReport, Coverage, EdgeCoverage, BlockedBy,
  RecordOnlyFire, SensorSession, SensorRoot, SensorDocument, SensorWindow, SensorElement, SensorEvent, SensorEventTarget, SensorListener,
  SensorListenerOptions, SensorTimers,
} from 'footfall/sensor';
import { initSchema } from 'footfall/schema';
import { mcpServer } from 'footfall/mcp';
import type {
  McpServerOptions,
} from 'footfall/mcp';
import { publishWebMCP } from 'footfall/webmcp';
import { connectRelay, showPairing } from 'footfall/relay';
import { checkGraph, lintGraph, formatFindings, expectNoStaleLogic } from 'footfall/testing/lint';
import type {
  LintOptions, LintFinding, LintCode, LintSeverity, GraphHealth, JourneyHealth, DriftType,
} from 'footfall/testing/lint';
import {
  checkGraph as checkGraphAgain, lintGraph as lintGraphAgain, formatFindings as formatFindingsAgain, expectNoStaleLogic as
  expectNoStaleLogicAgain, testApp, conformSource, expectConformance, DECLARABLE_ACTION_FIELDS,
} from 'footfall/testing';
import type {
  LintOptions as LintOptionsAgain, LintFinding as LintFindingAgain, LintCode as LintCodeAgain, LintSeverity as LintSeverityAgain,
  GraphHealth as GraphHealthAgain, JourneyHealth as JourneyHealthAgain, DriftType as DriftTypeAgain, TestApp, TestAppOptions, TestClock,
  DriftReport, Resolver, ResolverContext, ResolverOutcome, SourceUnderTest, ConformanceOptions, ConformanceFixture, ConformanceReport,
  ConformanceSeam, DeclarableActionField, FullActionDef,
} from 'footfall/testing';
import { ControlSurfaceProvider, useControl, useControlSurface, useWorking } from 'footfall/react';
import type {
  ControlSurfaceProviderProps, ControlSpec, ControlRef, WorkingSpec, WorkingSession, BusyControl,
} from 'footfall/react';
import { exportToOpenTelemetry } from 'footfall/otel';
