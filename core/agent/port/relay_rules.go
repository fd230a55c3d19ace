package port

// These are the relay's waits and limits.
const (
	// RelayLoadingMs is how long a call waits for a tab that is loading.
	RelayLoadingMs = 15_000
	// RelayForgetsLoadingMs is when such a tab is taken to have left the app.
	RelayForgetsLoadingMs = 60_000
	// RelayAwayMs is how long a tab is expected back that went without beginning a load.
	RelayAwayMs = 5000
	// RelayGraceMs is how long after a call's own wait the relay gives up on the tab.
	RelayGraceMs = 10_000
	// RelayPairingMs is how long each end of a connection has to prove the token.
	RelayPairingMs = 5000
	// RelayLongestRetryMs is the longest that a page waits before it tries to connect again.
	RelayLongestRetryMs = 4000
	// RelayProgressMs is the time between progress notifications.
	RelayProgressMs = 2000
	// RelayMostBytes bounds a call, and an answer.
	RelayMostBytes = 4 << 20
	// RelayMostDepth bounds how deeply a client's message nests.
	RelayMostDepth = 256
	// RelayMostItems bounds how many values it holds.
	RelayMostItems = 100_000
)

const learnTheOutcome = "An action may have run, so do not repeat it. Call whats_here, then did_it_work with its lastFire, and check that did names your action. " +
	"With no lastFire, judge by what whats_here shows. If the tab is gone, ask the person."

// RelayAdvice says, for each reason that the relay gives, what the model should do. A page's own text is never part of it.
func RelayAdvice() map[string]string {
	return map[string]string{
		"UNKNOWN_TAB":   "No connected tab has that id, so this call was not sent. Give one from tabs as tab.",
		"AMBIGUOUS_TAB": "Several tabs are connected, so this call was not sent. Give one from tabs as tab.",
		"TAB_CLOSED": "That tab was closed or has left the app, so this call was not sent. No other tab knows what came of its actions. " +
			"To go on in another, give one from tabs as tab.",
		"WRONG_TAB": "The id is from another tab than the one that you named, so this call was not sent. Leave tab out.",
		"TAB_LOADING": "The tab is still loading a page, or has gone to one that is not paired, so this call was not sent. " +
			"That says nothing of earlier actions. Call again, or ask the person.",
		"TAB_NOT_RESPONDING": "The tab is frozen, busy or showing a dialog, so this call was not sent. Ask the person to bring the tab to the front, then call again.",
		"CALL_CUT_OFF":       "The connection to the tab ended before it answered. " + learnTheOutcome,
		"CALL_TIMED_OUT":     "The tab was sent the call and stopped responding. Ask the person to bring it to the front. " + learnTheOutcome,
	}
}

// RelayCutShort goes with the last that a tab said of a call that it did not finish.
const RelayCutShort = "The tab went away or stopped responding, so this answer was cut short, and more may have happened since. " +
	"Do not repeat the action or its steps. Ask did_it_work with the transitionId, and look with whats_here."

// RelayIDKeys lists the keys whose values are ids that mean something in one tab only.
func RelayIDKeys() []string {
	return []string{"transitionId", "askId", "lastFire", "pendingTransitionId", "priorTransitionId"}
}

// RelayDataKeys lists the keys under which an answer holds the app's own values, which the relay leaves as they are.
func RelayDataKeys() []string {
	return []string{"data", "input", "expects", "shows", "pageText", "readings", "state", "evidence", "willUse", "seen", "sent"}
}
