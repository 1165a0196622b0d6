// The other end for circl.rs, on Cloudflare's CIRCL. It opens a message, and seals its text again.
//
// All arguments are hex: the low byte of the KEM's identifier and the mode, the keying material of
// the recipient and of the sender, the PSK and its identifier, info, aad, enc and the ciphertext.
// It prints the new enc and ciphertext.
package main

import (
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"os"

	"github.com/cloudflare/circl/hpke"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func main() {
	argument := func(at int) []byte { return must(hex.DecodeString(os.Args[at])) }
	kem, mode := hpke.KEM(argument(1)[0]), argument(1)[1]
	recipientPublic, recipientPrivate := kem.Scheme().DeriveKeyPair(argument(2))
	senderPublic, senderPrivate := kem.Scheme().DeriveKeyPair(argument(3))
	psk, pskID, info, aad := argument(4), argument(5), argument(6), argument(7)
	theirEnc, theirCiphertext := argument(8), argument(9)

	suite := hpke.NewSuite(kem, hpke.KDF_HKDF_SHA256, hpke.AEAD_ChaCha20Poly1305)
	recipient := must(suite.NewReceiver(recipientPrivate, info))
	sender := must(suite.NewSender(recipientPublic, info))
	var (
		opener hpke.Opener
		sealer hpke.Sealer
		enc    []byte
		err    error
	)
	switch mode {
	case 0:
		opener = must(recipient.Setup(theirEnc))
		enc, sealer, err = sender.Setup(rand.Reader)
	case 1:
		opener = must(recipient.SetupPSK(theirEnc, psk, pskID))
		enc, sealer, err = sender.SetupPSK(rand.Reader, psk, pskID)
	case 2:
		opener = must(recipient.SetupAuth(theirEnc, senderPublic))
		enc, sealer, err = sender.SetupAuth(rand.Reader, senderPrivate)
	case 3:
		opener = must(recipient.SetupAuthPSK(theirEnc, psk, pskID, senderPublic))
		enc, sealer, err = sender.SetupAuthPSK(rand.Reader, senderPrivate, psk, pskID)
	}
	check(err)
	text := must(opener.Open(theirCiphertext, aad))
	fmt.Printf("%x %x", enc, must(sealer.Seal(text, aad)))
}
