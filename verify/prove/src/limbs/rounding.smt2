; Take an integer whose size lies from 2^exponent to twice that, and round it to the nearest double.
; The double keeps the sign. Its other bits, less a base, count spacings of 2^(exponent - 52), and
; that many spacings are within half a spacing of the size. The prover defines `exponent`.

(define-const one (_ BitVec 128) (_ bv1 128))
(define-const fraction (_ BitVec 128) (_ bv52 128))

(declare-const exact (_ BitVec 128))
(define-const size (_ BitVec 128) (ite (bvslt exact (_ bv0 128)) (bvneg exact) exact))
(assert (bvule (bvshl one exponent) size))
(assert (bvule size (bvshl one (bvadd exponent one))))

(declare-const bits (_ BitVec 64))
(assert (= ((_ to_fp 11 53) bits) ((_ to_fp 11 53) RNE exact)))

(define-const spacing (_ BitVec 128) (bvsub exponent fraction))
(define-const half (_ BitVec 128) (bvlshr (bvshl one spacing) one))
(define-const base (_ BitVec 128) (bvshl (bvadd exponent (_ bv1022 128)) fraction))
(define-const count (_ BitVec 128) (bvsub ((_ zero_extend 65) ((_ extract 62 0) bits)) base))
(define-const error (_ BitVec 128) (bvsub size (bvshl count spacing)))

(assert (not (and
  (= ((_ extract 63 63) bits) ((_ extract 127 127) exact))
  (bvule (bvshl one fraction) count)
  (bvule count (bvshl one (bvadd fraction one)))
  (bvsle (bvneg half) error)
  (bvsle error half))))
(check-sat)
