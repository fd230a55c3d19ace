package jsbridge

import (
	"slices"

	"footfall/core/base/text"
	"footfall/core/host"
	"footfall/core/policy/approval"
	"footfall/core/value"
	"footfall/core/world"
)

func requiresHumanApprovalFrom(sc *scope, args arguments) (value.Encoder, error) {
	return value.Bool(sc.session.Approvals().Binds(world.Principal(args.at(0).Str()))), nil
}

func readQuestion(args arguments) approval.Question {
	return approval.Question{ActionID: args.text(0), Input: args.at(1).Get("input"), Instance: args.at(1).Get("instance").GivenText()}
}

func confirmAsk(sc *scope, args arguments) (value.Encoder, error) {
	row := sc.session.Approvals().Ask(readQuestion(args), sc.session.Actor(source(args.at(1).Get("source"))))
	return value.EncoderFunc(func(w value.Writer) {
		w.Object()
		w.Key("askId").String(row.AskID)
		row.Receipts.Encode(w.Key("receipts"))
		w.End()
	}), nil
}

func declineConfirm(sc *scope, args arguments) (value.Encoder, error) {
	get := args.at(1).Get
	signature := approval.Signature{By: get("by").GivenText(), Note: get("note").GivenText()}
	return sc.session.Approvals().RelayNo(args.text(0), word[world.Principal](get("principal")), signature), nil
}

// personsAnswer makes an operation of one of the ways in which a person answers.
func personsAnswer(record func(b *approval.Book, id string, options value.Value, s approval.Signature) (approval.Result, error)) operation {
	return func(sc *scope, args arguments) (value.Encoder, error) {
		book, options := sc.session.Approvals(), args.at(1)
		signature := approval.Signature{Note: options.Get("note").GivenText(), Channel: word[string](options.Get("channel"))}
		if by := options.Get("by"); by.IsString() {
			signature.By = new(by.Str())
		}
		if book.Enforced() && options.IsNullish() {
			return nil, value.TypeError(host.Prefix + `an answer needs options that say who gave it, such as {by: "Ada"}.`)
		}
		if signature.Channel != "" && !slices.Contains(approval.Channels, signature.Channel) {
			return nil, value.TypeError(host.Prefix + `"channel" must be one of ` + text.List(approval.Channels) + ", or left out.")
		}
		return record(book, args.text(0), options, signature)
	}
}

func approveAsk(b *approval.Book, id string, _ value.Value, s approval.Signature) (approval.Result, error) {
	return b.Approve(id, s), nil
}

func declineAsk(b *approval.Book, id string, _ value.Value, s approval.Signature) (approval.Result, error) {
	return b.Decline(id, s), nil
}

func revokeAsk(b *approval.Book, id string, options value.Value, s approval.Signature) (approval.Result, error) {
	return b.Revoke(id, options.Get("principal").GivenText(), s), nil
}

func permit(b *approval.Book, id string, options value.Value, s approval.Signature) (approval.Result, error) {
	return b.Permit(id, word[approval.Reach](options.Get("reach")), s), nil
}

// permissionStore is an approval.PermissionStore behind JavaScript functions.
type permissionStore struct{ read, write value.Value }

func (s permissionStore) Read() value.Value {
	kept, err := s.read.Call()
	if err == nil {
		kept, err = kept.Copy() // What a function returns is only lent.
	}
	if err != nil {
		return value.Undefined
	}
	return kept
}

func (s permissionStore) Write(kept value.Value) error {
	_, err := s.write.Call(kept)
	return err
}

// keepPermissions takes the functions that read and write an origin's permissions.
func keepPermissions(sc *scope, args arguments) (value.Encoder, error) {
	sc.session.Approvals().KeepPermissions(permissionStore{args.at(0).Retain(), args.at(1).Retain()})
	return nil, nil
}

func alwaysApprove(b *approval.Book, id string, options value.Value, s approval.Signature) (approval.Result, error) {
	lifetime, err := approval.ReadDuration(options, "expiresInMs")
	if err != nil {
		return approval.Result{}, err
	}
	return b.Grant(id, options.Get("instance").GivenText(), lifetime, s), nil
}

func revokeAlwaysApprove(b *approval.Book, id string, options value.Value, s approval.Signature) (approval.Result, error) {
	return b.RevokeGrants(id, options.Get("instance").GivenText(), s), nil
}

func confirms(sc *scope, _ arguments) (value.Encoder, error) {
	return value.All(sc.session.Approvals().Rows()), nil
}

func asks(sc *scope, _ arguments) (value.Encoder, error) {
	return value.All(sc.session.Approvals().Asks()), nil
}

func openAskFor(sc *scope, args arguments) (value.Encoder, error) {
	if ask := sc.session.Approvals().Best(readQuestion(args)); ask != nil {
		return value.String(ask.ID), nil
	}
	return nil, nil
}
