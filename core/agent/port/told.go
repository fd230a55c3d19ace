package port

import (
	"math"
	"slices"

	"footfall/core/state/trail"
	"footfall/core/value"
	"footfall/core/value/jsontext"
)

// Noted keeps the text of an answer for the inspector, with each fire and ask that it tells of, and returns the answer.
// about is the id that the call was about, or "": did_it_work does not repeat it.
func (p *Port) Noted(r *Result, about string) *Result {
	ids := []string{about}
	add := func(id value.Value) {
		if id.IsString() && !slices.Contains(ids, id.Str()) {
			ids = append(ids, id.Str())
		}
	}
	for _, f := range r.fields {
		switch f.key {
		case "transitionId":
			add(value.Of(f.data))
		case "askId":
			if !r.has("transitionId") {
				add(value.Of(f.data))
			}
		case "steps", "corrections", "earlier":
			for _, line := range value.Of(f.data).Items() {
				add(line.Get("transitionId"))
			}
		}
	}
	// An answer may repeat an id that the agent made up.
	ids = slices.DeleteFunc(ids, func(id string) bool {
		return p.session.World().Drafted(id) == nil && p.session.Approvals().Find(id).Ask == nil
	})
	if len(ids) > 0 {
		p.session.NoteAnswer(ids, p.client, string(appendJSON(nil, value.Of(r), deepestTold)))
	}
	return r
}

const deepestTold = 64

// appendJSON writes an answer as a transport does. It stops once there is more than a trail would keep.
func appendJSON(out []byte, v value.Value, depth int) []byte {
	switch {
	case len(out) > 3*trail.LongestAnswer: // A character takes up to three bytes.
		return out
	case v.IsNullish(), v.Kind() == value.KindNumber && (math.IsNaN(v.Num()) || math.IsInf(v.Num(), 0)):
		return append(out, "null"...)
	case v.Kind() == value.KindNumber, v.Kind() == value.KindBool:
		return append(out, v.Text()...)
	case v.IsString():
		return jsontext.AppendString(out, v.Str())
	case depth == 0:
		return append(out, `"…"`...)
	case v.Kind() == value.KindArray:
		out = append(out, '[')
		for i, item := range v.Items() {
			if i > 0 {
				out = append(out, ',')
			}
			out = appendJSON(out, item, depth-1)
		}
		return append(out, ']')
	case v.Kind() == value.KindObject:
		out = append(out, '{')
		for i, f := range v.Defined().Fields() {
			if i > 0 {
				out = append(out, ',')
			}
			out = appendJSON(append(jsontext.AppendString(out, f.Key), ':'), f.Value, depth-1)
		}
		return append(out, '}')
	}
	return jsontext.AppendString(out, v.Literal())
}
