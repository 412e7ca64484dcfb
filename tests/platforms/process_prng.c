// Wine 8 lacks bcryptprimitives.dll, which Windows 10 has and Rust's standard library takes random numbers from.

#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) {
    return RtlGenRandom(data, (ULONG)size);
}
