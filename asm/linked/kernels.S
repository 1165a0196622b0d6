/* The kernels of six limbs and more. build.rs assembles this file once with ADX and once without. */

#include "frame.inc"
#include "product.inc"
#include "pseudo_mersenne.inc"

#ifdef WITH_P384
#include "p384.inc"
#endif

#ifdef WITH_X448
#include "p448.inc"
#endif

#ifdef WITH_X41417
pseudo_mersenne_kernel SYMBOL(mul_41417), product, 7, 414, 17
pseudo_mersenne_kernel SYMBOL(square_41417), square, 7, 414, 17
#endif

#ifdef WITH_P521
pseudo_mersenne_kernel SYMBOL(mul_521), product, 9, 521, 1
pseudo_mersenne_kernel SYMBOL(square_521), square, 9, 521, 1
#endif
