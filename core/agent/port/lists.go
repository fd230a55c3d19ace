package port

import (
	"slices"

	"footfall/core/graph"
	"footfall/core/session"
	"footfall/core/value"
)

func (p *Port) actionList(edges []*session.Edge, since int, find search) list {
	found := slices.DeleteFunc(slices.Clone(edges), func(e *session.Edge) bool { return !find.matches(e.Action.ID, e.Action.Description) })
	describe := p.rowMaker(edges, since)
	routines := p.routineRows(edges, find)
	return list{len(routines) + len(found), func(i int) piece {
		if i < len(routines) {
			return piece{data: value.Array(routines[i])}
		}
		row := describe(found[i-len(routines)])
		return piece{data: value.Array(value.Of(value.EncoderFunc(row.encode)))}
	}}
}

func journeyList(journeys []journeyRow, find search) list {
	found := slices.DeleteFunc(journeys, func(j journeyRow) bool { return !find.matches(j.ID, j.Description) })
	return list{len(found), func(i int) piece { return piece{data: value.Array(value.Of(found[i]))} }}
}

// rowList has the key of every row, under the path of each node whose actions take one.
func rowList(edges []*session.Edge, find search) list {
	var pieces []piece
	listed := map[*graph.Node]bool{}
	for _, edge := range edges {
		if edge.Instances == nil || edge.Node == nil || listed[edge.Node] {
			continue
		}
		listed[edge.Node] = true
		path := []string{edge.Node.Path}
		for _, key := range edge.Instances.Keys {
			if find.matches(key) {
				pieces = append(pieces, piece{path: path, data: value.Array(value.String(key))})
			}
		}
	}
	return listOf(pieces)
}

// textPieces lists a page's text. A row that matches comes with all its readings.
func textPieces(shown value.Value, find search) (pieces []piece) {
	for _, node := range shown.Fields() {
		for _, entry := range node.Value.Fields() {
			path := []string{node.Key, entry.Key}
			if entry.Value.Kind() != value.KindObject {
				pieces = appendReading(pieces, path, entry.Value, find)
			} else if find.matches(entry.Key, entry.Value.Literal()) {
				for _, reading := range entry.Value.Fields() {
					pieces = appendReading(pieces, []string{node.Key, entry.Key, reading.Key}, reading.Value, nil)
				}
			}
		}
	}
	return pieces
}

// appendReading adds a reading in pieces, each of which fits in an answer.
func appendReading(pieces []piece, path []string, reading value.Value, find search) []piece {
	name := path[len(path)-1]
	for _, item := range reading.Items() {
		if find.matches(name, item.Text()) {
			for _, part := range splitText(item.Text()) {
				pieces = append(pieces, piece{path: path, data: value.Array(part)})
			}
		}
	}
	switch {
	case len(reading.Items()) > 0 || !find.matches(name, reading.Text()):
		return pieces
	case !reading.IsString():
		return append(pieces, piece{path: path, data: reading})
	}
	for _, part := range splitText(reading.Str()) {
		pieces = append(pieces, piece{path: path, data: part})
	}
	return pieces
}

func splitText(s string) (parts []value.Value) {
	for parts == nil || s != "" {
		length, _ := prefixWithin(s, pieceCost)
		parts, s = append(parts, value.String(s[:length])), s[length:]
	}
	return parts
}
