package session

import "footfall/core/value"

// Encode writes the slice.
func (s Slice) Encode(w value.Writer) { s.EncodeWith(w, (*Edge).Encode) }

// EncodeWith writes the slice, and leaves each edge to encode.
func (s Slice) EncodeWith(w value.Writer, encode func(*Edge, value.Writer)) {
	w.Object()
	w.Key("version").Int(s.Version)
	w.Key("node").String(s.Node)
	w.Key("edges").Array()
	for _, edge := range s.Edges {
		encode(edge, w)
	}
	w.End()
	w.End()
}

// Encode writes the edge.
func (e *Edge) Encode(w value.Writer) {
	action := e.Action
	w.Row("affordanceId description role")
	w.String(action.ID)
	w.String(action.Description)
	w.String(action.Role)
	if e.Materialized != nil {
		w.Key("materialized").Bool(*e.Materialized)
	}
	if e.Off {
		w.Key("enabled").Bool(false)
	}
	if e.BlockedBecause != nil {
		e.BlockedBecause.Encode(w.Key("blockedBecause"))
	}
	value.PutText(w, "mapFault", e.MapFault)
	value.PutGiven(w, "busy", e.Busy)
	value.PutValue(w, "holds", e.Holds)
	value.WriteAll(w.Key("evidence"), e.Guard.Evidence)
	value.PutStrings(w, "guardUnevaluated", e.Guard.Unevaluated)
	w.Key("schema").Value(action.Input.Schema)
	value.PutValue(w, "expects", e.Expects)
	w.Key("highEffect").Bool(action.HighEffect)
	value.PutText(w, "navigatesTo", action.GoTo)
	value.PutStrings(w, "reads", action.Reads)
	value.PutStrings(w, "writes", action.Writes)
	value.PutFlag(w, "humanDecides", action.HumanDecides != nil)
	value.PutStrings(w, "mayInvoke", action.Principals.MayInvoke)
	value.PutText(w, "decisionOwner", action.Principals.DecisionOwner)
	w.Key("binding").Constant(action.Binding)
	if action.MountDeclared {
		w.Key("descriptionSource").String("registration")
	}
	e.Offer.EncodeRef(w.Key("offerRef"))
	value.PutFlag(w, "mustCiteOffer", e.MustCiteOffer)
	value.PutFlag(w, "heldByPriorFire", e.HeldByPriorFire)
	value.PutFlag(w, "alreadyPerformed", e.AlreadyPerformed)
	e.putPlacement(w)
	w.End()
}

func (p *Placement) putPlacement(w value.Writer) {
	if p.Node == nil {
		return
	}
	w.Key("node").String(p.Node.Path)
	w.Key("activation").String(string(p.Standing.Activation))
	if p.Standing.Uncertain {
		w.Key("presence").String("unknown")
	}
	if p.Instances != nil {
		p.Instances.PutFields(w)
		w.Key("enumeration").String(p.Instances.Enumeration())
	}
}

// Encode writes the explanation.
func (e Explanation) Encode(w value.Writer) {
	w.Object()
	w.Key("affordanceId").String(e.ActionID)
	w.Key("node").String(e.Node)
	w.Key("offeredOnThisNode").Bool(e.OfferedOnThisNode)
	w.Key("guardPassed").Bool(e.Guard.Passed())
	w.Key("available").Bool(e.OfferedOnThisNode && e.Guard.Passed())
	value.WriteAll(w.Key("evidence"), e.Guard.Evidence)
	value.PutStrings(w, "guardUnevaluated", e.Guard.Unevaluated)
	w.End()
}
