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
pseudo_mersenne_kernels SYMBOL(mul_41417), SYMBOL(square_41417), 7, 414, 17
#endif

#ifdef WITH_P521
pseudo_mersenne_kernels SYMBOL(mul_521), SYMBOL(square_521), 9, 521, 1
#endif
