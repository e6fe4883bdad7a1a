/* A calculator that keeps all of its state in globals, as flex and bison do by default. */
%{
int yylex(void);
extern long result;
static long variables[26];
static void yyerror(const char *message) {}
%}
%define api.value.type {long}
%token NUMBER VARIABLE
%right '='
%left '+' '-'
%left '*' '%'
%%
input: expression { result = $1; }
expression: NUMBER
  | VARIABLE                  { $$ = variables[$1]; }
  | VARIABLE '=' expression   { $$ = variables[$1] = $3; }
  | expression '+' expression { $$ = $1 + $3; }
  | expression '-' expression { $$ = $1 - $3; }
  | expression '*' expression { $$ = $1 * $3; }
  | expression '%' expression { $$ = $1 % $3; }
  | '(' expression ')'        { $$ = $2; }
