package world

import (
	"footfall/core/filter"
	"footfall/core/store/codec"
	"footfall/core/value"
)

// The columns that most rows leave empty come last, where they take no room.

func (r *Record) columns(c *codec.Row, s *stored) {
	restColumns := func(rest *Rest, c *codec.Row) {
		if !c.Reading() && rest.Seen.Given() && r.HidesInput() {
			rest = rest.withoutPageText()
		}
		s.restColumns(rest, c)
	}
	r.ownColumns(c, func() { codec.Optional(c, &r.rest, restColumns) })
	codec.Optional(c, &r.atRest, func(then *Record, c *codec.Row) { then.ownColumns(c, nil) })
	c.Flag(&r.overdue)
	c.Int(&r.late)
	if c.Ended() {
		return
	}
	c.Flag(&r.Driven)
	c.Flag(&r.wrote)
	c.Flag(&r.looked)
	codec.Optional(c, &r.revised, restColumns)
	c.Text((*string)(&r.correctedFrom))
	c.Flag(&r.untold)
	codec.Optional(c, &r.Corrects, (*Correction).columns)
	c.Text(&r.Client)
}

// withoutPageText is what is stored of a fire with a secret input, which a page's message may repeat.
func (s *Rest) withoutPageText() *Rest {
	noText := func(key string, _ value.Value) bool { return key != "messages" && key != "dialogs" }
	rest := *s
	rest.Seen = s.Seen.Select(noText)
	if s.Reason() != "" {
		rest.Error, rest.StoredError = new(s.Error.Select(noText)), nil
	}
	return &rest
}

func (c *Correction) columns(row *codec.Row) {
	row.Text(&c.FireID)
	row.Text(&c.ActionID)
	row.Text(&c.Does)
	row.Text((*string)(&c.Was))
	row.Text((*string)(&c.Now))
	row.Text(&c.Reason)
}

// ownColumns is given no rest for the copy within a row. That is read to its end, since texts are matched by their place in the row.
func (r *Record) ownColumns(c *codec.Row, rest func()) {
	c.Text(&r.name)
	c.Text(&r.Cause.ActionID)
	c.Text(&r.Cause.Does)
	c.Text((*string)(&r.Cause.Stimulus))
	c.Text((*string)(&r.Cause.Principal))
	c.Text((*string)(&r.Attribution.Principal))
	c.Text((*string)(&r.Attribution.Basis))
	c.Number(&r.Timestamp)
	c.Text((*string)(&r.Outcome))
	c.Text(&r.FromNode)
	c.Int(&r.CursorVersion)
	c.Text(&r.ToNode)
	r.EffectVerified.Column(c)
	if rest != nil {
		rest()
	}
	r.Guard.Columns(c)
	c.Value(&r.Payload)
	if rest != nil && c.Ended() {
		return
	}
	c.GivenText(&r.Instance)
	c.Flag(&r.UnverifiedEdge)
	c.Flag(&r.ToNodeClaimed)
	c.Text((*string)(&r.Arrival))
	c.Value(&r.Produced)
	c.Text(&r.AskID)
	c.GivenText(&r.OfferID)
	c.Int(&r.CountedIn)
	c.Flag(&r.Cause.Inferred)
	c.Flag(&r.Tour)
	codec.Rows(c, &r.AlreadyTrue, (*filter.Evidence).Columns)
	codec.Optional(c, &r.Repeated, (*Repetition).columns)
	codec.Rows(c, &r.Observations, (*Observation).columns)
	codec.Optional(c, &r.Captured, (*Captured).columns)
}

func (s *stored) restColumns(rest *Rest, c *codec.Row) {
	c.Text((*string)(&rest.EffectStatus))
	rest.VerifyHeld.Column(c)
	c.Flag(&rest.HeldBefore)
	kept := rest.StoredError
	if kept == nil && rest.Error != nil {
		kept = &StoredError{Data: *rest.Error}
	}
	codec.Optional(c, &kept, func(kept *StoredError, c *codec.Row) {
		c.Text(&kept.Class)
		c.Value(&kept.Data)
	})
	c.Value(&rest.Seen)
	c.Flag(&rest.AlreadySo)
	if !c.Reading() || kept == nil {
		return
	}
	rest.StoredError, rest.Error = kept, new(kept.Data)
	if kept.Class != "" && s.errorOfClass != nil {
		*rest.Error = s.errorOfClass(kept.Class).Retain()
	} else if kept.Class != "" {
		*rest.Error = value.Object(value.F("name", value.String(kept.Class)))
	}
}

func (r *Repetition) columns(c *codec.Row) {
	c.Text(&r.PriorID)
	c.Text(&r.PersonActedID)
	c.Text((*string)(&r.Basis))
}

func (o *Observation) columns(c *codec.Row) {
	c.Text(&o.Source)
	c.Text((*string)(&o.Status))
	c.Number(&o.RecordedAt)
	c.GivenText(&o.EvidenceRef)
}

func (captured *Captured) columns(c *codec.Row) {
	failure := captured.Failure.Select(func(key string, _ value.Value) bool { return key != "message" })
	c.Value(&captured.Before)
	c.Value(&captured.After)
	c.Value(&captured.Sensed)
	c.Value(&failure)
	if c.Reading() {
		captured.Failure = failure
	}
}

// origin is what a key needs to know of its last writer.
func (commit *Commit) origin(c *codec.Row) {
	c.Text(&commit.RecordID)
	c.Text((*string)(&commit.Principal))
	c.Int(&commit.Version)
}

func (commit *Commit) columns(c *codec.Row) {
	commit.origin(c)
	codec.Rows(c, &commit.Changes, func(change *Change, c *codec.Row) {
		c.Text(&change.Key)
		c.Value(&change.Value)
		c.Flag(&change.Append)
		c.Flag(&change.Redacted)
	})
	c.Texts(&commit.Reads)
	if c.Reading() && len(commit.Reads) > 0 {
		commit.sources = make([]int, len(commit.Reads))
	}
	for i := range commit.sources {
		c.Int(&commit.sources[i])
	}
}

func (g *Gap) columns(c *codec.Row) {
	c.Text((*string)(&g.Kind))
	c.Number(&g.Timestamp)
	c.Text(&g.Node)
	c.Int(&g.Version)
	c.Texts(&g.AvailableActions)
	c.Texts(&g.AvailableJourneys)
	c.Text((*string)(&g.Principal))
	c.Text(&g.ActionID)
	c.Text(&g.Does)
	c.Text(&g.RejectionReason)
	codec.Rows(c, &g.Evidence, (*filter.Evidence).Columns)
	c.Text(&g.GestureKind)
	c.Text(&g.JourneyID)
	c.Text(&g.Request)
	c.Text(&g.Reason)
	c.GivenText(&g.Note)
	c.Flag(&g.ActionsMayBeStale)
	c.Flag(&g.OffGraph)
	c.Value(&g.Draft)
}
