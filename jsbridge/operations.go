package jsbridge

import (
	"footfall/core/tools/inspect"
	"footfall/core/value"
)

// operations is everything that JavaScript can call, installed under these names.
//
// modes has a letter for each argument, saying how it crosses; any further ones cross as the last does.
//
//	v  a view: plain data is copied, and anything else is lent
//	c  a clone, made with structuredClone
//	r  a reference: any object is lent
//	o  options: a view of each field, in an object that is valid only during the call
var operations = []struct {
	name, modes string
	run         operation
}{
	{"callClosure", "r", callClosure},
	{"dispose", "", dispose},
	{"countHeld", "", countHeld},

	{"compile", "v", compile},
	{"readMap", "v", readMap},
	{"saveRoutine", "v", saveRoutine},
	{"shownSteps", "v", shownSteps},
	{"editRoutine", "v", editRoutine},
	{"removeRoutine", "v", removeRoutine},
	{"repairMap", "v", repairMap},
	{"matchRoute", "v", matchRoute},
	{"fromRoutes", "v", fromRoutes},
	{"fromReactRouter", "r", fromReactRouter},
	{"fromJourneys", "v", fromJourneys},
	{"attachLiveStore", "r", attachLiveStore},
	{"actionsOfMap", "v", actionsOfMap},
	{"editAction", "v", editAction},
	{"removeAction", "v", removeAction},
	{"readingsOfMap", "v", readingsOfMap},
	{"removeReading", "v", removeReading},
	{"openLessons", "", openLessons},
	{"teachingState", "", teachingState},
	{"teach", "v", setTeaching},
	{"lessons", "", lessons},
	{"discardLessons", "v", discardLessons},
	{"drafts", "v", drafts},
	{"notices", "", notices},
	{"acceptDrafts", "v", acceptDrafts},

	{"createSession", "v", createSession},
	{"position", "", position},
	{"state", "", looking(state)},
	{"fire", "vov", fire},
	{"updateState", "co", updateState},
	{"sync", "vo", sync},
	{"reject", "v", reject},
	{"whenSettled", "v", whenSettled},
	{"settlementIfKnown", "v", settlementIfKnown},
	{"awaitingSettlement", "", awaitingSettlement},
	{"pending", "", pending},
	{"producedFor", "v", producedFor},

	{"available", "v", available},
	{"explain", "v", explain},
	{"howToReach", "v", howToReach},
	{"whatUnblocks", "v", whatUnblocks},
	{"registerActions", "v", registerActions},
	{"registerAction", "v", registerAction},
	{"registerHandlers", "v", registerHandlers},
	{"unregisterGroup", "v", unregisterGroup},
	{"declareHolds", "r", declareHolds},
	{"show", "v", show},
	{"setVisible", "v", setVisible},
	{"focus", "", focus},
	{"lookingAt", "", lookingAt},
	{"observeFocus", "v", observeFocus},
	{"followFocus", "r", followFocus},
	{"createRegistry", "", createRegistry},
	{"createPresence", "", createPresence},

	{"transitions", "", transitions},
	{"commitLog", "", commitLog},
	{"readsByStep", "", readsByStep},
	{"why", "v", why},
	{"keysChangedSince", "v", keysChangedSince},
	{"beginWork", "v", beginWork},
	{"openWork", "", openWork},
	{"gaps", "", gaps},
	{"reportGap", "v", reportGap},
	{"on", "r", on},
	{"exportLogs", "r", exportLogs},
	{"whenPageChanges", "r", whenPageChanges},
	{"warn", "r", warn},

	{"snapshot", "", snapshot},
	{"catchUp", "", catchUp},
	{"forget", "", forget},
	{"closeSession", "", closeSession},
	{"retention", "", retention},
	{"drainGaps", "", drainGaps},

	{"requiresHumanApprovalFrom", "v", requiresHumanApprovalFrom},
	{"confirmAsk", "vo", confirmAsk},
	{"declineConfirm", "v", declineConfirm},
	{"approveAsk", "v", personsAnswer(approveAsk)},
	{"declineAsk", "v", personsAnswer(declineAsk)},
	{"revokeAsk", "v", personsAnswer(revokeAsk)},
	{"permit", "v", personsAnswer(permit)},
	{"keepPermissions", "", keepPermissions},
	{"alwaysApprove", "v", personsAnswer(alwaysApprove)},
	{"revokeAlwaysApprove", "v", personsAnswer(revokeAlwaysApprove)},
	{"confirms", "", confirms},
	{"asks", "", asks},
	{"openAskFor", "vo", openAskFor},

	{"offers", "", offers},
	{"offerFor", "v", offerFor},
	{"offerStanding", "v", offerStanding},
	{"offersRetention", "", offersRetention},
	{"carryStale", "v", carryStale},
	{"carriedStale", "v", carriedStale},
	{"acknowledgeStale", "v", acknowledgeStale},
	{"acknowledgements", "", acknowledgements},
	{"acknowledgementsRetention", "", acknowledgementsRetention},
	{"observeEffect", "v", observeEffect},
	{"observationsOf", "v", observationsOf},

	{"availableJourneys", "", looking(availableJourneys)},
	{"commitJourney", "v", looking(commitJourney)},
	{"leaveJourney", "v", leaveJourney},
	{"journeyFrame", "", journeyFrame},
	{"frames", "", frames},
	{"journeyPlan", "v", looking(journeyPlan)},
	{"tryJourneyPlan", "v", tryJourneyPlan},
	{"journeyStanding", "v", looking(journeyStanding)},
	{"decisions", "", decisions},

	{"createPort", "v", createPort},
	{"portTools", "v", portTools},
	{"portToolName", "v", portToolName},
	{"portCall", "vvo", portCall},
	{"settledAnswer", "v", settledAnswer},
	{"createServer", "v", createServer},
	{"serverTools", "v", serverTools},
	{"callTool", "vvvor", callTool},
	{"cancelTool", "v", cancelTool},
	{"resumeTool", "vvvvr", resumeTool},
	{"describeTab", "vrv", describeTab},
	{"pageLeaving", "v", pageLeaving},
	{"toMCPTools", "v", looking(toMCPTools)},
	{"edgesToMCPTools", "v", edgesToMCPTools},
	{"leaveJourneyTool", "v", leaveJourneyTool},
	{"contextBrief", "v", looking(contextBrief)},
	{"groundTruth", "v", looking(groundTruth)},
	{"relayTools", "", relayTools},

	{"inspectOverview", "", inspecting(inspect.Overview)},
	{"inspectMap", "", inspecting(inspect.Map)},
	{"inspectActions", "", inspecting(inspect.Actions)},
	{"inspectAsks", "", inspecting(inspect.Asks)},
	{"inspectState", "", inspecting(inspect.State)},
	{"inspectKey", "v", inspectKey},
	{"inspectHistory", "v", inspectHistory},
	{"inspectRecord", "v", inspectRecord},
	{"locateAction", "vvr", locateAction},
	{"backlog", "v", gapBacklog},
	{"backlogRows", "", backlogRows},

	{"checkGraph", "v", linting(checkGraph)},
	{"expectNoStaleLogic", "v", linting(expectNoStaleLogic)},
	{"formatFindings", "v", formatFindings},
	{"askKit", "v", askKit},
	{"conform", "v", conform},

	{"sense", "vr", sense},
	{"sensedTrail", "v", sensedTrail},
	{"sensedTrailsDropped", "", sensedTrailsDropped},

	{"watch", "v", startWatcher},
	{"attach", "v", attach},
	{"gesture", "v", gesture},
	{"openLink", "rv", openLink},
	{"beginPage", "r", beginPage},
	{"pageEvent", "v", pageEvent},
	{"drivePage", "v", drivePage},
}

// looking brings the session up to date with its live page first.
func looking(run operation) operation {
	return func(sc *scope, args arguments) (value.Encoder, error) {
		sc.session.Refresh()
		return run(sc, args)
	}
}

// dispose forgets a scope whose JavaScript object is gone.
func dispose(sc *scope, _ arguments) (value.Encoder, error) {
	delete(sc.bridge.scopes, sc.id)
	return nil, nil
}

// countHeld says what Go is holding, so that a leak can be seen from outside.
func countHeld(sc *scope, _ arguments) (value.Encoder, error) {
	return value.Object(value.F("scopes", value.Int(len(sc.bridge.scopes))), value.F("closures", value.Int(len(sc.closures)))), nil
}

func stringList(list []string) value.Encoder {
	return value.EncoderFunc(func(w value.Writer) { value.WriteStrings(w, list) })
}

// word reads an optional string. Anything that is undefined or null is empty.
func word[S ~string](v value.Value) S {
	if v.IsNullish() {
		return ""
	}
	return S(v.Text())
}
