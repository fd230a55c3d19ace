package session_test

import (
	"cmp"

	"footfall/core/policy/approval"
	"footfall/core/value"
	"footfall/core/world"
)

const answerFacts = "record.kind record.askId"

var approvalCommands = map[string]command{
	// ask ACTION [{input, instance, source}]
	"ask": reads("askId", func(p *player, args arguments) value.Encoder {
		return p.session.Approvals().Ask(question(args), p.session.Actor(world.Principal(args.at(1).Get("source").Str())))
	}),
	// best-ask ACTION [{input, instance}] is the ask that such a fire should cite.
	"best-ask": reads("", func(p *player, args arguments) value.Encoder {
		if best := p.session.Approvals().Best(question(args)); best != nil {
			return value.String(best.ID)
		}
		return value.Null
	}),
	// relay-no ACTION [{by, note, principal}]
	"relay-no": reads("kind askId principal relayed", func(p *player, args arguments) value.Encoder {
		return p.session.Approvals().RelayNo(args.text(0), world.Principal(args.at(1).Get("principal").Str()), signature(args))
	}),
	// approve ASK [{by, note, channel}]
	"approve": reads(answerFacts, func(p *player, args arguments) value.Encoder {
		return p.session.Approvals().Approve(args.text(0), signature(args))
	}),
	// decline ASK [{by, note, channel}]
	"decline": reads(answerFacts, func(p *player, args arguments) value.Encoder {
		return p.session.Approvals().Decline(args.text(0), signature(args))
	}),
	// revoke ASK [{by, note, channel, principal}]
	"revoke": reads(answerFacts, func(p *player, args arguments) value.Encoder {
		return p.session.Approvals().Revoke(args.text(0), args.at(1).Get("principal").GivenText(), signature(args))
	}),
	// grant ACTION [{by, note, channel, instance, expiresInMs}]
	"grant": {func(p *player, args arguments) (value.Encoder, error) {
		expiresInMs, err := approval.ReadDuration(args.at(1), "expiresInMs")
		if err != nil {
			return nil, err
		}
		return p.session.Approvals().Grant(args.text(0), question(args).Instance, expiresInMs, signature(args)), nil
	}, answerFacts},
	// revoke-grants ACTION [{by, note, channel, instance}]
	"revoke-grants": reads(answerFacts, func(p *player, args arguments) value.Encoder {
		return p.session.Approvals().RevokeGrants(args.text(0), question(args).Instance, signature(args))
	}),
	"asks": reads("askId answer spent revoked stale", func(p *player, _ arguments) value.Encoder {
		return value.All(p.session.Approvals().Asks())
	}),
	"confirms": reads("kind askId principal transitionId rejectionReason", func(p *player, _ arguments) value.Encoder {
		return value.All(p.session.Approvals().Rows())
	}),
}

func question(args arguments) approval.Question {
	return approval.Question{ActionID: args.text(0), Input: args.at(1).Get("input"), Instance: args.at(1).Get("instance").GivenText()}
}

// signature is Ann's, unless the step names someone else.
func signature(args arguments) approval.Signature {
	get := args.at(1).Get
	return approval.Signature{By: cmp.Or(get("by").GivenText(), new("ann")), Note: get("note").GivenText(), Channel: get("channel").Str()}
}
