package jsbridge

import (
	"footfall/core/policy/offer"
	"footfall/core/session"
	"footfall/core/value"
	"footfall/jsbridge/wire"
)

// sentEdge is the description that was last sent for one action of a page.
type sentEdge struct {
	*session.Description
	// remembered is set the second time, so that one which changes with every look is never kept.
	remembered bool
}

// available sends a description that JavaScript remembers as no more than its new offer.
// Its argument is true for a listing of our own, which is nobody's look at the page.
func available(sc *scope, args arguments) (value.Encoder, error) {
	slice, out := sc.session.Available(), &sc.bridge.out
	if !args.at(0).IsTrue() {
		sc.session.NoteLook()
	}
	var recalled *offer.Moment
	writeEdge := func(edge *session.Edge, w value.Writer) {
		for len(sc.edges) <= edge.Lasting {
			sc.edges = append(sc.edges, sentEdge{})
		}
		switch sent := &sc.edges[edge.Lasting]; {
		case edge.Lasting == 0:
			edge.Encode(w)
		case sent.Description != edge.Description:
			*sent = sentEdge{Description: edge.Description}
			edge.Encode(w)
		case !sent.remembered:
			sent.remembered = true
			out.Counted(wire.Remember, edge.Lasting)
			edge.Encode(w)
		case edge.Offer.Moment == recalled && edge.Offer.Number < 1<<31:
			out.Counted(wire.Reoffer, edge.Lasting)
			out.Count(edge.Offer.Number)
		default:
			recalled = edge.Offer.Moment
			out.Counted(wire.Recall, edge.Lasting)
			edge.Offer.EncodeRef(w)
		}
	}
	return value.EncoderFunc(func(w value.Writer) { slice.EncodeWith(w, writeEdge) }), nil
}
