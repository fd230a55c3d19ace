package live

import (
	"cmp"
	"slices"
	"strings"

	"footfall/core/graph"
	"footfall/core/input/upload"
	"footfall/core/policy/approval"
	"footfall/core/value"
	"footfall/sensor/protocol"
	"footfall/sensor/wording"
)

// regionWords takes the noise out of the text around a control, and picks out its sums.
func regionWords(region *protocol.Region) (words approval.Words) {
	if region == nil {
		return words
	}
	words.Record, words.Control = wording.Steady(region.Heading), wording.Steady(region.Control)
	before := ""
	for _, line := range region.Lines {
		if steady := wording.Steady(line.Text); steady != "" && !line.Aside {
			words.Text = append(words.Text, steady)
		}
		for _, sum := range wording.Sums(line.Text, before) {
			words.Sums = append(words.Sums, approval.Entry{Label: sum.Label, Value: value.String(sum.Amount)})
		}
		before = line.Text
	}
	return words
}

// fieldEntries lists a form as it will be sent, in the page's order. The fields that are not there yet come last.
func fieldEntries(action *graph.Action, form []protocol.FormValue, set []graph.FormField, payload value.Value) (entries []approval.Entry) {
	form = slices.DeleteFunc(slices.Clone(form), func(f protocol.FormValue) bool { return f.Hidden })
	slices.SortStableFunc(form, func(a, b protocol.FormValue) int { return a.Place - b.Place })
	listed := make([]bool, len(set))
	for _, f := range form {
		entry := approval.Entry{Label: cmp.Or(f.Caption, f.Name), Value: f.Value, Secret: f.Secret, Blank: f.Blank || chosenIn(f) == nil}
		if f.Set > 0 {
			if listed[f.Set-1] {
				continue
			}
			listed[f.Set-1] = true
			field := set[f.Set-1]
			parts := slices.DeleteFunc(slices.Clone(form), func(other protocol.FormValue) bool { return other.Set != f.Set })
			entry = inputEntry(action, field, payload)
			entry.Secret, entry.Differs = f.Secret, !upload.IsGiven(entry.Value) && !holdsInput(parts, entry.Value)
			if len(parts) == 1 || f.Caption != "" {
				entry.Label = cmp.Or(f.Caption, f.Name, entry.Label)
			}
		}
		entries = append(entries, entry)
	}
	for i, field := range set {
		if !listed[i] {
			entries = append(entries, inputEntry(action, field, payload))
		}
	}
	// A card that lists fields does not show the input beside them, so a file or a prompt's text has to be among them.
	isOwn := func(field graph.FormField) bool { return field.Key == "" }
	if c := &action.Control; (c.Actuation == "upload" || c.Dialog == "accept") && payload.Get("value").Given() && !slices.ContainsFunc(set, isOwn) {
		entries = append(entries, inputEntry(action, graph.FormField{}, payload))
	}
	return entries
}

// inputEntry labels a field from the map alone.
func inputEntry(action *graph.Action, field graph.FormField, payload value.Value) approval.Entry {
	schema, _ := action.Input.JSONSchema()
	entry := approval.Entry{Key: "value", Own: true, Value: protocol.Content(payload)}
	if field.Key != "" {
		entry, schema = approval.Entry{Key: field.Key, Value: payload.Get(field.Key)}, schema.Get("properties").Get(field.Key)
	}
	entry.Label = cmp.Or(nameIn(field.Locator), schema.Get("title").Str(), wording.Spoken(entry.Key))
	return entry
}

func nameIn(l *graph.Locator) string {
	if l == nil {
		return ""
	}
	if len(l.Names) == 0 {
		return strings.TrimSpace(strings.Join(l.Text, " "))
	}
	return strings.TrimSpace(strings.Join(l.Names[0], " "))
}
