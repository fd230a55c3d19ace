package jsbridge

import (
	"footfall/core/host"
	"footfall/core/policy/offer"
	"footfall/core/value"
	"footfall/core/world"
)

func offers(sc *scope, _ arguments) (value.Encoder, error) {
	return value.All(sc.session.Offers().Offers.Rows()), nil
}

func offerFor(sc *scope, args arguments) (value.Encoder, error) {
	if found, standing := sc.session.Offers().Offers.Find(args.text(0)); standing == offer.Retained {
		return found, nil
	}
	return nil, nil
}

func offerStanding(sc *scope, args arguments) (value.Encoder, error) {
	_, standing := sc.session.Offers().Offers.Find(args.text(0))
	return value.String(string(standing)), nil
}

func offersRetention(sc *scope, _ arguments) (value.Encoder, error) {
	return sc.session.Offers().Offers.Retention(), nil
}

// keyList reads an array of state keys. It is nil if none was given.
func keyList(method string, given value.Value) ([]string, error) {
	if !given.IsNullish() && !given.IsArray() {
		return nil, value.TypeError(host.Prefix + method + " needs an array of state keys, not " + given.TypeName() + ".")
	}
	return given.Texts(), nil
}

func carryStale(sc *scope, args arguments) (value.Encoder, error) {
	keys, err := keyList("carryStale", args.at(1))
	sc.session.Offers().Carry(args.text(0), keys)
	return nil, err
}

func carriedStale(sc *scope, args arguments) (value.Encoder, error) {
	return stringList(sc.session.Offers().Carried(args.text(0))), nil
}

func acknowledgeStale(sc *scope, args arguments) (value.Encoder, error) {
	keys, err := keyList("acknowledgeStale", args.at(1))
	if err != nil {
		return nil, err
	}
	id, cleared := sc.session.Offers().Acknowledge(offer.Acknowledgement{
		ActionID: args.text(0), Keys: keys, OfferID: args.at(2).Get("offerId").GivenText(), Principal: word[world.Principal](args.at(2).Get("by")),
	})
	return value.Object(value.F("cleared", value.Strings(cleared)), value.F("acknowledgementId", value.String(id))), nil
}

func acknowledgements(sc *scope, _ arguments) (value.Encoder, error) {
	return value.All(sc.session.Offers().Acknowledgements.Rows()), nil
}

func acknowledgementsRetention(sc *scope, _ arguments) (value.Encoder, error) {
	return sc.session.Offers().Acknowledgements.Retention(), nil
}

func observeEffect(sc *scope, args arguments) (value.Encoder, error) {
	if args.at(1).IsNullish() {
		return nil, value.TypeError(host.Prefix + `observeEffect needs a report such as {source: "payments", status: "performed"}.`)
	}
	return sc.session.ObserveEffect(args.text(0), args.at(1)), nil
}

func observationsOf(sc *scope, args arguments) (value.Encoder, error) {
	return value.All(sc.record(args.text(0)).Observations), nil
}
