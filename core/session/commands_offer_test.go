package session_test

import (
	"footfall/core/policy/offer"
	"footfall/core/value"
	"footfall/core/world"
)

var offerCommands = map[string]command{
	"offers": reads("offerId actionId", func(p *player, _ arguments) value.Encoder { return value.All(p.session.Offers().Offers.Rows()) }),
	// offer ID prints the record, or else what has become of the id.
	"offer": reads("", func(p *player, args arguments) value.Encoder {
		found, standing := p.session.Offers().Offers.Find(args.text(0))
		if standing != offer.Retained {
			return value.String(string(standing))
		}
		return found
	}),
	"offers-kept": reads("", func(p *player, _ arguments) value.Encoder { return p.session.Offers().Offers.Retention() }),
	// carry ACTION KEYS
	"carry": does(func(p *player, args arguments) { p.session.Offers().Carry(args.text(0), args.at(1).Texts()) }),
	// carried ACTION
	"carried": reads("", func(p *player, args arguments) value.Encoder {
		return value.Strings(p.session.Offers().Carried(args.text(0)))
	}),
	// acknowledge ACTION [{keys, offerId, by}]
	"acknowledge": reads("", func(p *player, args arguments) value.Encoder {
		get := args.at(1).Get
		row := offer.Acknowledgement{ActionID: args.text(0), OfferID: get("offerId").GivenText(), Principal: world.Principal(get("by").Str())}
		if keys := get("keys"); keys.Given() {
			row.Keys = append([]string{}, keys.Texts()...)
		}
		id, cleared := p.session.Offers().Acknowledge(row)
		return value.Object(value.F("id", value.String(id)), value.F("cleared", value.Strings(cleared)))
	}),
	"acknowledgements": reads("", func(p *player, _ arguments) value.Encoder {
		return value.All(p.session.Offers().Acknowledgements.Rows())
	}),
}
