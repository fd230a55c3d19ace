package gate

import "footfall/core/world"

func knownAction(b *Books, a *Attempt) *Refusal {
	if a.Action != nil {
		return nil
	}
	return &Refusal{Reason: UnknownAffordance, Available: b.Available()}
}

func currentVersion(b *Books, a *Attempt) *Refusal {
	if a.ExpectedVersion == nil || *a.ExpectedVersion == float64(b.World.Version) {
		return nil
	}
	return &Refusal{Reason: StaleCursor, Version: new(b.World.Version)}
}

func onThisPage(b *Books, a *Attempt) *Refusal {
	if a.Action.OfferedOn(b.World.Node) {
		return nil
	}
	return &Refusal{Reason: NotOnNode, Node: new(b.World.Node)}
}

func guardPasses(b *Books, a *Attempt) *Refusal {
	a.Guard = a.Action.Guard.Evaluate(&b.World.State)
	if a.Guard.Passed() {
		return nil
	}
	return &Refusal{Reason: GuardFailed, Evidence: a.Guard.Evidence}
}

func payloadFits(b *Books, a *Attempt) *Refusal {
	if err := a.Payload.Readable(); err != nil {
		return &Refusal{Reason: PayloadInvalid, Issues: new(err.Error())}
	}
	if a.Unchecked {
		return nil
	}
	check := b.Payloads.Check
	if b.holdsToLimits(a) {
		check = b.Payloads.CheckLimits
	}
	if issues, ok := check(a.ActionID, &a.Action.Input, a.Payload); !ok {
		return &Refusal{Reason: PayloadInvalid, Issues: new(issues)}
	}
	a.Payload = a.Action.Input.Accepted(a.Payload)
	return nil
}

func switchedOn(b *Books, a *Attempt) *Refusal {
	if a.RecordOnly {
		return nil
	}
	failing := a.Action.EnabledWhen.Evaluate(&b.World.State).Failing()
	if binding := b.Surface.Binding(a.Action, a.Instance); failing == nil && (binding == nil || binding.Enabled) {
		return nil
	}
	return &Refusal{Reason: ToolDisabled, ActionID: a.ActionID, Evidence: failing}
}

// wired binds only agents. Anyone else is reporting something that has happened.
func wired(b *Books, a *Attempt) *Refusal {
	if a.RecordOnly {
		return nil
	}
	a.Handler = b.Surface.Handler(a.Action, a.Instance)
	if a.Handler.Given() || a.Source != world.Agent {
		return nil
	}
	a.Tour = b.Tour
	if a.Tour {
		return nil
	}
	return &Refusal{Reason: NotMaterialized, ActionID: a.ActionID, Gesture: a.Action.Binding}
}
