package live

import (
	"slices"

	"footfall/core/graph"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

var wantedFor = map[string]protocol.Want{
	"checked": protocol.Rendered | protocol.State, "value": protocol.Rendered | protocol.Value,
	"text": protocol.Rendered | protocol.Text | protocol.Secret, "texts": protocol.Rendered | protocol.Text | protocol.Secret,
}

// askReadings gives an object of the readings by name, for one row of the scope or with nil for all of it.
func askReadings(b *batch, readings graph.Readings, scope protocol.Scope) func(s protocol.Snapshot, row *string) value.Value {
	first := len(b.queries)
	for _, reading := range readings {
		q := protocol.Query{Find: reading.Locator, Scope: scope, Want: wantedFor[reading.Kind]}
		if q.Want != 0 || scope.RowsNode() != nil {
			q.Limit = protocol.Every
		}
		b.ask(q)
	}
	return func(s protocol.Snapshot, row *string) value.Value {
		if row != nil {
			return readingsOf(readings, byRow(s, first, len(readings))[*row])
		}
		return readingsOf(readings, s.Results[first:])
	}
}

// valueOf is null where there is nothing to read. Text comes only from what is rendered.
func valueOf(kind string, r protocol.Result) value.Value {
	var texts []string
	for _, found := range r.Found {
		if found.Rendered && !found.Secret {
			texts = append(texts, found.Text)
		}
	}
	switch best := foremost(r); {
	case kind == "count":
		return value.Int(r.Count)
	case kind == "present":
		return value.Bool(r.Count > 0)
	case kind == "texts":
		return value.Strings(texts)
	case kind == "text" && texts != nil:
		return value.String(texts[0])
	case kind == "checked" && best != nil:
		return value.Bool(best.Checked)
	case kind == "value" && best != nil && best.Value.Given():
		return best.Value
	}
	return value.Null
}

// foremost returns the first element that is rendered, or else the first, or nil.
func foremost(r protocol.Result) *protocol.Found {
	if len(r.Found) == 0 {
		return nil
	}
	return &r.Found[max(slices.IndexFunc(r.Found, isRendered), 0)]
}

// bounded limits each value of an object.
func bounded(readings value.Value) value.Value {
	fields := readings.Fields()
	for i := range fields {
		fields[i].Value, _ = value.Bound(fields[i].Value)
	}
	return value.Object(fields...)
}

// Text implements session.Page. A node in a list has one entry for each row that is listed.
func (p *Page) Text(whole bool) value.Value {
	var b batch
	var nodes []func(protocol.Snapshot) value.Field
	for _, node := range p.nodes[p.session.World().Node] {
		if node.Shows != nil && p.session.Surface().Visible(node) {
			nodes = append(nodes, p.askShows(&b, node, whole))
		}
	}
	if nodes == nil {
		return value.Undefined
	}
	snapshot, answered := protocol.ReadNow(p.dom, b.queries)
	if !answered {
		return value.Undefined
	}
	fields := make([]value.Field, len(nodes))
	for i, read := range nodes {
		fields[i] = read(snapshot)
	}
	return value.Object(fields...)
}

func (p *Page) askShows(b *batch, node *graph.Node, whole bool) func(protocol.Snapshot) value.Field {
	limited := bounded
	if whole {
		limited = func(readings value.Value) value.Value { return readings }
	}
	scope := protocol.ScopeOf(node)
	if scope.RowsNode() == nil {
		read := askReadings(b, node.Shows, scope)
		return func(s protocol.Snapshot) value.Field { return value.F(node.Path, limited(read(s, nil))) }
	}
	instances := p.session.Surface().Instances(scope.RowsNode())
	keys := instances.Shown()
	if whole {
		keys = instances.Keys
	}
	first := len(b.queries)
	askReadings(b, node.Shows, scope.WithKeys(keys))
	return func(s protocol.Snapshot) value.Field {
		rows, parts := make([]value.Field, len(keys)), byRow(s, first, len(node.Shows))
		for i, key := range keys {
			rows[i] = value.F(key, limited(readingsOf(node.Shows, parts[key])))
		}
		return value.F(node.Path, value.Object(rows...))
	}
}

// byRow sorts what count queries found, from the first on, by the row that it is in.
func byRow(s protocol.Snapshot, first, count int) map[string][]protocol.Result {
	rows := map[string][]protocol.Result{}
	for i, result := range s.Results[first : first+count] {
		for _, found := range result.Found {
			if found.Row == nil {
				continue
			}
			if rows[*found.Row] == nil {
				rows[*found.Row] = make([]protocol.Result, count)
			}
			part := &rows[*found.Row][i]
			part.Found, part.Count = append(part.Found, found), part.Count+1
		}
	}
	return rows
}

// readingsOf names the value of each result. Nil results stand for nothing found.
func readingsOf(readings graph.Readings, results []protocol.Result) value.Value {
	if results == nil {
		results = make([]protocol.Result, len(readings))
	}
	fields := make([]value.Field, len(readings))
	for i, reading := range readings {
		fields[i] = value.F(reading.Name, valueOf(reading.Kind, results[i]))
	}
	return value.Object(fields...)
}
