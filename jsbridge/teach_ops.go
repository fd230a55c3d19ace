package jsbridge

import (
	"footfall/core/value"
	"footfall/sensor/teach"
)

func proposeActions(_ *scope, args arguments) (value.Encoder, error) {
	return value.All(teach.Propose(args.at(0))), args.at(0).Readable()
}

// mapFromLessons takes the lessons, the reviews and the map to add to.
func mapFromLessons(_ *scope, args arguments) (value.Encoder, error) {
	var reviews []teach.Review
	for _, v := range args.at(1).Items() {
		reviews = append(reviews, teach.Review{
			Key: v.Get("key").Str(), Name: v.Get("name").Str(), Does: v.Get("does").Str(), Risky: v.Get("risky").IsTrue(), Verify: v.Get("verify").IsTrue(),
		})
	}
	return teach.Merge(args.at(2), args.at(0), reviews)
}
