package gate

// Gone says in words why an action is no longer there to be done on an instance, or returns "".
// What merely stands in its way, such as a dialog or a disabled control, does not count.
func (b *Books) Gone(actionID string, instance *string) string {
	a := &Attempt{ActionID: actionID, Action: b.Surface.Actions.Get(actionID), Request: Request{Instance: instance}}
	if a.Action == nil {
		return "the page no longer has this action"
	}
	a.Node = a.Action.NodeOn(b.World.Node)
	switch {
	case onThisPage(b, a) != nil || sameRecord(b, a) != nil:
		return "its page was left"
	case instanceGiven(b, a) == nil && instanceExists(b, a) != nil:
		return "its row is gone"
	case guardPasses(b, a) != nil:
		return "its condition no longer holds"
	}
	return ""
}
