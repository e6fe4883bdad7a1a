%option noyywrap nounput noinput
%{
#include "grammar.h"
%}
%%
[0-9]+ { yylval = atol(yytext); return NUMBER; }
[a-z]  { yylval = *yytext - 'a'; return VARIABLE; }
" "    ;
.      return *yytext;
%%
long result;

long evaluate(const char *text) {
  yy_scan_string(text);
  int status = yyparse();
  yylex_destroy();
  return status ? -1 : result;
}
