#pragma once

// Elementary functions that give the same bits on every machine, which the system's do not. They
// use only operations that IEEE 754 rounds exactly, and are within 4 ulps of the true value.
namespace carom::math {

double sin(double x);
double cos(double x);
double tan(double x);
double asin(double x);
double acos(double x);
double atan(double x);
double atan2(double y, double x);

double exp(double x);
double log(double x);
// Each of these is exact where its result is a double.
double log10(double x);
double pow(double base, double exponent);
double cbrt(double x);

double hypot(double x, double y);

}  // namespace carom::math
