package backlog

import (
	"slices"
	"strconv"

	"footfall/core/host"
	"footfall/core/value"
	"footfall/core/world"
)

var kinds = []world.GapKind{world.FireRejected, world.UnmaterializedFire, world.Reported, world.DeadEnd, world.Explored, world.FireRefused, world.FireUnknown}

// Read takes gap rows as plain data, such as those of an export, and keeps what Group needs.
func Read(rows value.Value) ([]*world.Gap, error) {
	if !rows.IsArray() {
		return nil, value.TypeError(host.Prefix + "a backlog is made from an array of gap rows, not " + rows.TypeName() + ".")
	}
	var gaps []*world.Gap
	for at, row := range rows.Entries().Items() {
		get := row.Get
		gap := &world.Gap{
			Kind: world.GapKind(get("kind").Str()), Node: get("node").Str(), Principal: world.Principal(get("principal").Str()),
			ActionID: get("affordanceId").Str(), Does: get("does").Str(), RejectionReason: get("rejectionReason").Str(),
			Request: get("request").Str(), Reason: get("reason").Str(), OffGraph: get("offGraph").IsTrue(), Draft: get("draft"),
			Repair: get("repair"),
		}
		if !slices.Contains(kinds, gap.Kind) {
			return nil, value.TypeError(host.Prefix + "row " + strconv.Itoa(at+1) + ` is not a gap: its "kind" is missing or unknown.`)
		}
		if stamp := get("timestamp"); stamp.Kind() == value.KindNumber {
			gap.Timestamp = stamp.Num()
		}
		if note := get("note"); note.IsString() {
			gap.Note = new(note.Str())
		}
		gaps = append(gaps, gap)
	}
	return gaps, nil
}

// Top encodes the backlog with at most limit items in each list, beside the full counts.
func (b Backlog) Top(limit int) value.Encoder {
	return value.EncoderFunc(func(w value.Writer) {
		w.Object()
		value.WriteAll(w.Key("items"), b.Items[:min(limit, len(b.Items))])
		w.Key("itemsTotal").Int(len(b.Items))
		value.WriteAll(w.Key("security"), b.Security[:min(limit, len(b.Security))])
		w.Key("securityTotal").Int(len(b.Security))
		w.Key("retries").Int(b.Retries)
		w.End()
	})
}

// Encode writes the item.
func (i *Item) Encode(w value.Writer) {
	gap := i.Latest
	w.Object()
	w.Key("kind").String(string(gap.Kind))
	value.PutText(w, "reason", causeOf(gap).reason)
	value.PutText(w, "affordanceId", gap.ActionID)
	value.PutText(w, "does", gap.Does)
	value.PutText(w, "request", gap.Request)
	value.PutGiven(w, "note", gap.Note)
	value.PutFlag(w, "offGraph", gap.OffGraph)
	value.PutValue(w, "draft", gap.Draft)
	value.PutValue(w, "repair", gap.Repair)
	w.Key("count").Int(i.Count)
	w.Key("firstSeen").Number(i.FirstSeen)
	w.Key("lastSeen").Number(gap.Timestamp)
	value.WriteStrings(w.Key("pages"), i.Pages)
	value.WriteStrings(w.Key("principals"), i.Principals)
	w.End()
}
