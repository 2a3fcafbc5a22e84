/* Marks a function that the JavaScript package calls. */
#ifndef WEB_EXPORT_H
#define WEB_EXPORT_H

#define EXPORT(name) __attribute__((export_name(#name)))

#endif
