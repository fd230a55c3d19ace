package world

import (
	"math"
	"slices"

	"footfall/core/base/ledger"
	"footfall/core/base/ordered"
	"footfall/core/value"
)

// Commit is one bundle of the commit log: what a record read, and what it really changed.
type Commit struct {
	Index    int
	RecordID string
	// Principal is that of the record's cause.
	Principal Principal
	// Version is the session's version before the commit's own bump.
	Version int
	Changes []Change
	Reads   []string
	// sources holds, for each read, one more than the index of the commit that had last changed it, or 0.
	sources []int
	dropped bool
}

// Change is one key that a commit changed.
type Change struct {
	Key string
	// Value is the new value, or if Append is set the items added to an array. It is undefined if Redacted.
	Value            value.Value
	Append, Redacted bool
}

// Commit applies a delta for a record and appends its bundle. The delta has no undefined entries.
func (w *World) Commit(r *Record, delta value.Value, reads []string) {
	c := w.newCommits.New()
	c.Index, c.RecordID, c.Principal, c.Version, c.Reads = w.commits.Next(), r.ID, r.Cause.Principal, w.Version, reads
	for _, key := range reads {
		source := 0
		if writer := w.State.lastWriter(key); writer != nil {
			source = writer.Index + 1
		}
		c.sources = append(c.sources, source)
	}
	for i, key := range delta.Keys() {
		slot, v := w.State.slot(key), delta.Items()[i]
		if !value.Equal(slot.value, v) {
			c.Changes = append(c.Changes, w.describeChange(slot, v))
			slot.writer = c
		}
		w.set(slot, v)
	}
	r.commit = c
	w.commits.Append(c)
	w.stored.commits.Touch(c.Index)
}

func (w *World) describeChange(slot *slot, v value.Value) Change {
	change := Change{Key: slot.key, Redacted: slot.redacted}
	if before, after := slot.value.Items(), v.Items(); !w.wholeValues && len(after) > len(before) &&
		slot.value.Kind() == value.KindArray && v.Kind() == value.KindArray &&
		value.Equal(slot.value, value.Array(after[:len(before)]...)) {
		change.Append, v = true, value.Array(slices.Clone(after[len(before):])...)
	}
	if !slot.redacted {
		change.Value = v.Retain()
	}
	return change
}

// Commits returns the commit log, oldest first.
func (w *World) Commits() []*Commit { return w.commits.Rows() }

// FirstVersionFrom returns the lowest version that is at least since, which a caller may give as any number.
func FirstVersionFrom(since float64) int {
	if since > 0 {
		return int(math.Ceil(min(since, math.MaxInt32)))
	}
	return 0
}

// ChangedSince reports whether the last change to a key came at or after a version, and from someone other than viewer.
func (w *World) ChangedSince(key string, version int, viewer Principal) bool {
	writer := w.State.lastWriter(key)
	return writer != nil && writer.Version >= version && writer.Principal != viewer
}

// KeysChangedSince lists the keys for which ChangedSince holds, in the order that they came to.
func (w *World) KeysChangedSince(version int, viewer Principal) []string {
	var keys ordered.Map[string, struct{}]
	if kept := w.commits.Rows(); w.commits.Dropped() > 0 && (len(kept) == 0 || kept[0].Version >= version) {
		for _, slot := range w.State.slots {
			if w.ChangedSince(slot.key, version, viewer) && slot.writer.dropped {
				keys.Set(slot.key, struct{}{})
			}
		}
	}
	for _, c := range w.commits.From(version, func(c *Commit) int { return c.Version }) {
		for _, change := range c.Changes {
			if c.Principal == viewer {
				keys.Delete(change.Key)
			} else {
				keys.Set(change.Key, struct{}{})
			}
		}
	}
	return keys.Keys()
}

// Stage returns the record's id without its number.
func (c *Commit) Stage() string {
	name, _, _ := ledger.SplitID(c.RecordID)
	return name
}

// Encode writes the bundle.
func (c *Commit) Encode(w value.Writer) {
	w.Object()
	w.Key("idx").Int(c.Index)
	w.Key("runtimeStageId").String(c.RecordID)
	w.Key("stage").String(c.Stage())
	w.Key("stageId").String(c.Stage())
	redacted := []string{}
	w.Key("overwrite").Object()
	for _, change := range c.Changes {
		if change.Redacted {
			redacted, change.Value = append(redacted, change.Key), value.String("REDACTED")
		}
		w.Key(change.Key).Value(change.Value)
	}
	w.End()
	w.Key("updates").Value(value.Object())
	value.WriteStrings(w.Key("redactedPaths"), redacted)
	w.Key("trace").Array()
	for _, change := range c.Changes {
		verb := "set"
		if change.Append {
			verb = "append"
		}
		w.Object()
		w.Key("path").String(change.Key)
		w.Key("verb").String(verb)
		value.WriteStrings(w.Key("readKeys"), c.Reads)
		w.End()
	}
	w.End()
	w.End()
}
